"""The textbook model against Li Hang's worked example, every path enumerated, and hmmlearn."""

import json
import pickle
from itertools import pairwise, product

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from numpy.testing import assert_allclose

import hmm_tagger
from hmm_tagger import HMM, Error
from hmm_tagger.hmm.dense import baum_welch

EMISSIONS = [[0.5, 0.5], [0.4, 0.6], [0.7, 0.3]]
BOXES = HMM([0.2, 0.4, 0.4], [[0.5, 0.2, 0.3], [0.3, 0.5, 0.2], [0.2, 0.3, 0.5]], EMISSIONS)


def joint_probabilities(model, observations):
    return {
        path: model.start[path[0]]
        * np.prod([model.transitions[pair] for pair in pairwise(path)])
        * np.prod(model.emissions[list(path), observations])
        for path in product(model.states, repeat=len(observations))
    }


@pytest.mark.parametrize(
    ("observations", "likelihood", "path", "probability", "stepwise"),
    [
        ([0, 1, 0], 0.130218, [2, 2, 2], 0.0147, [2, 1, 2]),
        ([0, 1, 0, 1], 0.0600908, [2, 1, 1, 1], 0.003024, [2, 1, 2, 1]),
    ],
)
def test_textbook_values(observations, likelihood, path, probability, stepwise):
    for score in (
        BOXES.log_likelihood(observations),
        BOXES.forward(observations).log_likelihood,
        BOXES.backward(observations).log_likelihood,
    ):
        assert np.exp(score) == pytest.approx(likelihood, abs=1e-7)
    assert BOXES.viterbi(observations) == (path, pytest.approx(np.log(probability)))
    assert BOXES.posterior_decode(observations) == stepwise


def test_textbook_tables():
    tables = BOXES.viterbi_tables([0, 1, 0])
    assert_allclose(
        tables.delta, [[0.1, 0.16, 0.28], [0.028, 0.0504, 0.042], [0.00756, 0.01008, 0.0147]]
    )
    assert tables.psi[1:].tolist() == [[2, 2, 2], [1, 1, 2]]
    other = HMM([0.2, 0.3, 0.5], [[0.5, 0.1, 0.4], [0.3, 0.5, 0.2], [0.2, 0.2, 0.6]], EMISSIONS)
    assert other.posteriors([0, 1, 0, 0, 1, 0, 1, 1])[3, 2] == pytest.approx(0.536952, abs=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_every_path_enumerated(seed):
    states, length = 1 + seed % 5, 1 + seed % 4
    model = HMM.random(states, 3, seed=seed)
    observations = model.sample(length, seed=seed).observations
    joint = joint_probabilities(model, observations)
    total = sum(joint.values())
    gamma, xi = np.zeros((length, states)), np.zeros((length - 1, states, states))
    for path, probability in joint.items():
        gamma[range(length), path] += probability / total
        for t, pair in enumerate(pairwise(path)):
            xi[t][pair] += probability / total
    assert model.log_likelihood(observations) == pytest.approx(np.log(total))
    assert model.viterbi(observations).log_prob == pytest.approx(np.log(max(joint.values())))
    assert joint[tuple(model.viterbi(observations).states)] == pytest.approx(max(joint.values()))
    assert_allclose(model.posteriors(observations), gamma)
    assert_allclose(model.pair_posteriors(observations), xi)


@pytest.mark.parametrize(
    ("states", "count", "longest"), [(2, 5, 9), (7, 600, 40), (17, 300, 30), (50, 3, 3000)]
)
def test_agrees_with_hmmlearn(states, count, longest):
    model, generator = HMM.random(states, 11, seed=states), np.random.default_rng(0)
    sequences = [generator.integers(11, size=generator.integers(1, longest)) for _ in range(count)]
    column, lengths = np.concatenate(sequences)[:, None], list(map(len, sequences))
    twin = CategoricalHMM(states, n_features=11, init_params="", n_iter=1)
    twin.startprob_, twin.transmat_, twin.emissionprob_ = map(
        np.array, (model.start, model.transitions, model.emissions)
    )
    assert model.log_likelihood_batch(sequences).sum() == pytest.approx(twin.score(column, lengths))
    assert sum(x.log_prob for x in model.viterbi_batch(sequences)) == pytest.approx(
        twin.decode(column, lengths)[0]
    )
    assert_allclose(
        model.posteriors(sequences[0]), twin.predict_proba(sequences[0][:, None]), atol=1e-9
    )
    ours = model.baum_welch([[], *sequences], iterations=1).model
    twin.fit(column, lengths)
    assert_allclose(ours.start, twin.startprob_, atol=1e-9)
    assert_allclose(ours.transitions, twin.transmat_, atol=1e-9)
    assert_allclose(ours.emissions, twin.emissionprob_, atol=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_an_update_counts_every_path_of_every_shard(seed, monkeypatch):
    monkeypatch.setattr(baum_welch, "SHARD_WORK", 1 + 3**2)
    model = HMM.random(3, 2, seed=seed)
    sequences = [model.sample(length, seed=seed + length).observations for length in (1, 4, 3)]
    start, transitions, emissions = np.zeros(3), np.zeros((3, 3)), np.zeros((3, 2))
    for seen in sequences:
        joint = joint_probabilities(model, seen)
        for path, probability in joint.items():
            weight = probability / sum(joint.values())
            start[path[0]] += weight
            np.add.at(transitions, (list(path[:-1]), list(path[1:])), weight)
            np.add.at(emissions, (list(path), seen), weight)
    learnt, history, _ = model.baum_welch(sequences, 1)
    assert_allclose(learnt.start, start / len(sequences))
    assert_allclose(learnt.transitions, transitions / transitions.sum(axis=1, keepdims=True))
    assert_allclose(learnt.emissions, emissions / emissions.sum(axis=1, keepdims=True))
    assert_allclose(history, [x.log_likelihood_batch(sequences).sum() for x in (model, learnt)])


@pytest.mark.parametrize(
    "start",
    [
        HMM([1 / 3] * 3, [[1 / 3] * 3] * 3, [[1 / 3] * 3] * 3),
        HMM([1 / 3] * 3, 0.1 + 0.7 * np.eye(3), [[0.5, 0.3, 0.2]] * 3),
        HMM([0.5, 0.3, 0.2], [[0.5, 0.3, 0.2]] * 3, [[1 / 3] * 3] * 3),
        HMM([1 / 3] * 3, [[1 / 3] * 3] * 3, [[1, 0, 0], [0, 0.5, 0.5], [0, 0.5, 0.5]]),
    ],
)
def test_states_that_start_alike_are_parted(start):
    training = start.baum_welch([[0, 1, 2] * 30], 200)
    assert training.history == sorted(training.history)
    assert training.history[-1] == pytest.approx(0, abs=1e-3)  # a cycle is certain


def test_like_states_that_the_data_can_part_are_left_as_given():
    model = HMM([1, 0], [[0.5, 0.5], [0, 1]], [[0.5, 0.5]] * 2)
    assert model.baum_welch([[0, 0, 1, 1]]).history[0] == pytest.approx(4 * np.log(0.5))


@pytest.mark.parametrize("method", ["baum_welch", "viterbi_batch", "log_likelihood_batch"])
def test_one_sequence_is_not_taken_for_several(method):
    call = getattr(HMM.random(2, ["2", "3", "23", "hot"]), method)
    for flat in (["2", "3", "3"], ["23", "hot"], np.array(["2", "3"]), np.array([[0], [1]])):
        with pytest.raises(Error, match="one sequence"):
            call(flat)
    assert repr(call(["233", "2"])) == repr(call([["2", "3", "3"], ["2"]]))


def test_recovers_a_model_from_its_samples():
    truth = HMM([0.7, 0.3], [[0.9, 0.1], [0.2, 0.8]], [[0.8, 0.15, 0.05], [0.05, 0.25, 0.7]])
    runs = [truth.sample(100, seed=seed) for seed in range(400)]
    training = HMM.random(2, 3, seed=1).baum_welch(
        [run.observations for run in runs], 500, tolerance=1e-3
    )
    assert training.stop_reason == "converged"
    assert training.history == sorted(training.history)
    order = np.argsort(-training.model.emissions[:, 0])
    assert_allclose(training.model.emissions[order], truth.emissions, atol=0.02)
    assert_allclose(training.model.transitions[order][:, order], truth.transitions, atol=0.02)
    counted = HMM.from_labelled(zip(run.observations, run.states, strict=True) for run in runs)
    assert_allclose(counted.transitions, truth.transitions, atol=0.02)


def test_a_million_steps_do_not_underflow():
    coin = HMM([0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]], [[0.5, 0.5], [0.5, 0.5]])
    steps = np.zeros(1_000_000, int)
    assert coin.log_likelihood(steps) == pytest.approx(len(steps) * np.log(0.5))
    assert_allclose(coin.posteriors(steps), 0.5)
    assert np.isfinite(coin.viterbi(steps).log_prob)


def test_a_state_that_scaling_would_lose_still_counts():
    model = HMM([0.5, 0.5], [[1, 0], [0, 1]], [[1, 0], [0.001, 0.999]])
    observations = [0] * 500 + [1]
    assert model.log_likelihood(observations) == pytest.approx(
        np.log(0.5 * 0.999) + 500 * np.log(0.001)
    )
    assert_allclose(model.posteriors(observations)[0], [0, 1])
    learnt = model.baum_welch([observations, [0, 0]], 1).model
    assert_allclose(learnt.emissions[1], [500 / 501, 1 / 501], rtol=1e-4)


def test_zeros_stay_and_unvisited_states_keep_their_rows():
    model = HMM([0.6, 0.4, 0], [[0.5, 0.5, 0], [0, 1, 0], [0.2, 0.3, 0.5]], EMISSIONS)
    training = model.baum_welch([[0, 1, 1, 0]], 3, tolerance=0)
    assert training.stop_reason == "iterations"
    assert training.model.transitions[1, 0] == training.model.start[2] == 0
    assert_allclose(training.model.transitions[2], [0.2, 0.3, 0.5])


def test_ctrl_c_keeps_the_best_model():
    def interrupt(number, _):
        if number == 2:
            raise KeyboardInterrupt

    training = BOXES.baum_welch([[0, 1, 1, 0, 0]], on_iteration=interrupt)
    assert (training.stop_reason, len(training.history)) == ("interrupted", 3)
    assert training.model.log_likelihood([0, 1, 1, 0, 0]) == pytest.approx(training.history[-1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: HMM([0.5, 0.4], [[1, 0], [0, 1]], [[1], [1]]), "start sums to 0.9"),
        (lambda: HMM([1, 0], [[1, 0], [0.3, 0.3]], [[1], [1]]), "Row 1 of transitions"),
        (lambda: HMM([1], [[1]], [[float("nan")]]), "no probability"),
        (lambda: HMM([1], [[1, 0], [0, 1]], [[1]]), "a row for every state"),
        (lambda: HMM([1], "a", [[1]]), "rows of numbers"),
        (lambda: HMM.random(10**6, 2), "the limit"),
        (lambda: BOXES.viterbi([0, 2]), "Step 1 of the sequence is 2"),
        (lambda: BOXES.viterbi([0, -1]), "from 0 to 1"),
        (lambda: BOXES.viterbi([0.5]), "Step 0"),
        (lambda: BOXES.baum_welch([0, 1]), "list of such lists"),
        (lambda: BOXES.baum_welch([[0], [1, None]]), "Step 1 of sequence 1"),
        (lambda: BOXES.baum_welch([]), "nothing to learn"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(Error, match=message):
        call()


@pytest.mark.parametrize(
    "method", ["log_likelihood", "forward", "backward", "posteriors", "pair_posteriors", "viterbi"]
)
def test_an_impossible_sequence_names_its_step(method):
    with pytest.raises(Error, match="step 1"):
        getattr(HMM([1], [[1]], [[1, 0]]), method)([0, 1])


def test_an_empty_sequence_is_certain():
    assert BOXES.log_likelihood([]) == 0
    assert BOXES.viterbi([]) == ([], 0)
    assert BOXES.posteriors([]).shape == (0, 3)


@pytest.mark.parametrize("name", ["model.json", "model.hmm"])
def test_names_survive_saving_and_pickling(name, samples, tmp_path):
    model = hmm_tagger.load(samples / "weather.json")
    model.save(tmp_path / name)
    for copy in (HMM.load(tmp_path / name), pickle.loads(pickle.dumps(model))):
        assert copy.viterbi(["walk", "clean", "clean"]) == model.viterbi([0, 2, 2])
        assert copy.states == ("rainy", "sunny")
    with pytest.raises(ValueError, match="read-only"):
        model.start[0] = 1


HEALTH = {
    "start": {"Fever": 0.4, "Healthy": 0.6},
    "transitions": {"Healthy": {"Healthy": 0.7, "Fever": 0.3}, "Fever": {"Fever": 1}},
    "emissions": {"Fever": {"cold": 0.4, "dizzy": 0.6}, "Healthy": {"normal": 0.5, "cold": 0.5}},
}


def test_dictionaries_stand_for_the_tables(tmp_path):
    (tmp_path / "health.json").write_text(json.dumps(HEALTH))
    for model in (HMM(**HEALTH), HMM.load(tmp_path / "health.json")):
        assert (model.states, model.symbols) == (("Healthy", "Fever"), ("cold", "dizzy", "normal"))
        assert model.start.tolist() == [0.6, 0.4]
        assert model.transitions.tolist() == [[0.7, 0.3], [0, 1]]
        assert model.emissions.tolist() == [[0.5, 0, 0.5], [0.4, 0.6, 0]]
    assert HMM(**HEALTH, states=["Fever", "Healthy"]).start.tolist() == [0.4, 0.6]
    rows = HMM({"a": 1}, {"a": [0.5, 0.5], "b": [0, 1]}, {"a": [1, 0], "b": [0.2, 0.8]})
    assert rows.viterbi([0, 1]).states == ["a", "b"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"transitions": {"Healthy": {"Feverr": 1}}}, "transitions has 'Feverr'"),
        ({"transitions": {"Healthy": {"Fever": 1}}}, "Row 'Fever' of transitions sums to 0"),
        ({"start": {"Healthy": "a"}}, "a list of numbers"),
        ({"emissions": {}}, "rows of numbers"),
        ({"symbols": ["cold", "normal"]}, "emissions has 'dizzy'"),
        ({"states": ["Fever", "Fever"]}, "Give each its own"),
        ({"unknown": "?"}, "Give the name of a symbol"),
    ],
)
def test_a_faulty_dictionary_is_named(change, message):
    with pytest.raises(Error, match=message):
        HMM(**HEALTH | change)


def test_unseen_symbols_go_by_those_seen_once(tmp_path):
    labelled = [[("the", "D"), (noun, "N")] for noun in ("cat", "dog", "dog", "owl")]
    model = HMM.from_labelled(labelled, smoothing=0.5, unknown="?")
    assert model.symbols == ("the", "cat", "dog", "owl", "?")
    assert_allclose(model.emissions[:, -1], [(1 + 0.5) / 7.5, (3 + 0.5) / 9.5])
    model.save(tmp_path / "a.json")
    model.save(tmp_path / "a.hmm")
    copies = [HMM.load(tmp_path / name) for name in ("a.json", "a.hmm")]
    for copy in (*copies, pickle.loads(pickle.dumps(model))):
        assert copy.viterbi_batch([["the", "yak"], []])[0] == model.viterbi(["the", "?"])
    assert model.baum_welch([["the", "yak"]], 1).model.viterbi(["the", 7]).states == ["D", "N"]
    with pytest.raises(Error, match="Step 1"):
        model.viterbi(["the", []])
    with pytest.raises(Error, match="not one of the model's symbols"):
        HMM.from_labelled(labelled).viterbi(["yak"])


def test_the_tables_print_with_names():
    model = HMM(**HEALTH)
    assert str(model).splitlines()[3:6] == [
        "A        Healthy  Fever",
        "Healthy      0.7    0.3",
        "Fever          0      1",
    ]
    alpha, beta, gamma, delta, psi, xi, results = model.tables(["cold", "dizzy"])
    assert alpha.rows == [["0 cold", "0.3", "0.16"], ["1 dizzy", "0", "0.15"]]
    assert (beta.rows[0][1:], gamma.rows[0][1:]) == (["0.18", "0.6"], ["0.36", "0.64"])
    assert (delta.rows[1][2], psi.rows[1][1:]) == ("0.096", ["", "Fever"])
    assert xi.rows == [["0 cold, Healthy", "0", "0.36"], ["0 cold, Fever", "0", "0.64"]]
    assert dict(results.rows) == {
        "P(O | λ)": "0.15",
        "best path": "Fever Fever",
        "P(O, best path | λ)": "0.096",
    }


@pytest.mark.parametrize("symbols", [["1", "2", "3"], ["2", "1", "?"]])
@pytest.mark.parametrize("is_open", [False, True])
def test_a_number_stands_for_the_symbol_that_spells_it(symbols, is_open):
    tables = HMM.random(3, 3).start, HMM.random(3, 3).transitions, np.eye(3)
    model = HMM(*tables, symbols=symbols, unknown=symbols[2] if is_open else None)
    expected = model.viterbi(["1", "1", "2"])
    assert model.viterbi([1, 1, 2]) == model.viterbi(np.array([1, 1, 2])) == expected
    assert model.viterbi_batch([[1, 1, 2]]) == [expected]
    if not is_open:
        with pytest.raises(Error, match="is 0, which is not one of the model's symbols"):
            model.viterbi([0, 1])


def test_large_tables_print_in_part():
    model = HMM.random(100, 5000)
    assert len(str(model)) < 30_000
    assert len(model.tables([0] * 1000)[5].rows) == 51  # of ξ
    assert "e-" in model.tables([0] * 1000)[1].rows[0][1]  # β is far below the least float


def test_a_faulty_json_model_names_its_file(tmp_path):
    path = tmp_path / "bad.json"
    path.write_text(json.dumps({"start": [1], "transitions": [[0.5]], "emissions": [[1]]}))
    with pytest.raises(Error, match=r"bad\.json: Row 0 of transitions"):
        hmm_tagger.load(path)
