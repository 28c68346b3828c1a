"""Evaluation, decoding and the E-step, on arrays. An impossible sequence raises an error."""

from collections.abc import Iterator

import numpy as np

from hmm_tagger.errors import InputError
from hmm_tagger.hmm.dense.batch import Batch
from hmm_tagger.hmm.dense.forward_backward import ForwardBackward
from hmm_tagger.hmm.dense.log_space import LogSpace
from hmm_tagger.hmm.dense.parameters import Floats, Ids, Parameters, StateCounts, check_cells
from hmm_tagger.hmm.dense.trellis import view
from hmm_tagger.hmm.dense.viterbi import Viterbi

# If no transition is less likely than this, β is bounded and no state lost from α can matter.
SAFE_TRANSITION = 1e-100
XI_BLOCK_CELLS = 1 << 18


class ImpossibleSequenceError(InputError):
    """A sequence to which the model gives probability zero."""


def log_likelihoods(model: Parameters, batch: Batch) -> Floats:
    """Return log P(sequence) for each sequence."""
    if model.least_transition >= SAFE_TRANSITION:
        recursions = ForwardBackward(model.tables, batch, kept_steps=2)
        recursions.score(check_beta=False)
    else:
        recursions = _forward_backward(model, batch)
        recursions.score(check_beta=True)
    result, given_up = recursions.scores
    for index, sequence in _marked(batch, given_up):
        result[index] = log_total(log_alpha(model, sequence)[-1])
    return result


def posteriors(model: Parameters, batch: Batch) -> Floats:
    """Return γ[step of the batch, i]: P(state i at that step | its sequence)."""
    _check_steps(len(batch.symbols), len(model.start))
    gamma = np.empty((len(batch.symbols), len(model.start)))
    recursions = _forward_backward(model, batch)
    recursions.posteriors(view(gamma))
    for index, sequence in _marked(batch, recursions.scores.given_up):
        span = slice(*batch.offsets[index : index + 2])
        gamma[span] = _softmax(log_alpha(model, sequence) + log_beta(model, sequence))
    return gamma


def pair_posteriors(model: Parameters, sequence: Batch) -> Floats:
    """Return ξ[t, i, j]: P(state i at t and state j at t + 1 | the sequence)."""
    _check_steps(len(sequence.symbols), model.transitions.size)
    forward, backward = log_alpha(model, sequence), log_beta(model, sequence)
    xi = np.empty((max(len(forward) - 1, 0), *model.transitions.shape))
    for span, block in xi_blocks(model, sequence, forward, backward):
        xi[span] = block
    return xi


def expected_counts(model: Parameters, batch: Batch) -> tuple[float, StateCounts]:
    """Do the E-step: return the batch's log-likelihood, and the sums of γ and ξ."""
    tables, state_count = model.tables, len(model.start)
    padded = [np.zeros(table.shape) for table in (tables.start, tables.outgoing, tables.emitted)]
    recursions = _forward_backward(model, batch)
    recursions.expect(*padded)
    scores, given_up = recursions.scores
    start, pair_sums, emitted = (table[:, :state_count] for table in padded)
    counts = StateCounts(start[0], pair_sums[:state_count] * model.transitions, emitted.T)
    for index, sequence in _marked(batch, given_up):
        scores[index] = _expect_in_log_space(model, sequence, counts)
    return float(scores.sum()), counts


def _expect_in_log_space(model: Parameters, sequence: Batch, counts: StateCounts) -> float:
    """Add one sequence's γ and ξ to `counts`, and return its log-likelihood."""
    forward, backward = log_alpha(model, sequence), log_beta(model, sequence)
    gamma = _softmax(forward + backward)
    counts.start += gamma[0]
    np.add.at(counts.emissions.T, sequence.symbols, gamma)
    for _, block in xi_blocks(model, sequence, forward, backward):
        counts.transitions += block.sum(axis=0)
    return log_total(forward[-1])


def best_paths(model: Parameters, batch: Batch) -> tuple[Floats, Ids]:
    """Return the log-probability of each sequence's best path, and the paths end to end."""
    _, _, log_probs, paths = _decode(model, batch)
    return log_probs, paths


def viterbi_tables(model: Parameters, sequence: Batch) -> tuple[Floats, Ids]:
    """Return log δ[t, j] and ψ[t, j]. The first step has nothing before it, so its ψ is -1."""
    viterbi, delta, _, _ = _decode(model, sequence)
    psi = np.full((len(delta), len(model.start)), -1, np.int32)
    viterbi.write_psi(view(psi))
    return delta[:, : len(model.start)], psi


def log_alpha(model: Parameters, sequence: Batch) -> Floats:
    """Return log α[t, i]: log P(the symbols up to t, and state i at t)."""
    table = np.empty((_checked_longest(model, sequence), len(model.start)))
    if len(table):
        LogSpace(model.log_tables, sequence).forward(view(table))
        if np.isneginf(table[-1]).all():
            step = int(np.isneginf(table).all(axis=1).argmax())
            raise ImpossibleSequenceError(
                f"Sequence {sequence.first} is impossible under this model: no state that can be "
                f"reached at step {step} emits symbol {sequence.symbols[step]} (all counted from "
                "0). Check the sequence, or give the model's zeros a small probability."
            )
    return table


def log_beta(model: Parameters, sequence: Batch) -> Floats:
    """Return log β[t, i]: log P(the symbols after t | state i at t)."""
    table = np.empty((_checked_longest(model, sequence), len(model.start)))
    if len(table):
        scratch = np.empty_like(table[:1])
        LogSpace(model.log_tables, sequence).backward(view(table), view(scratch))
    return table


def backward_log_likelihood(model: Parameters, sequence: Batch, backward: Floats) -> float:
    """log Σ π[i] · B[i, the first symbol] · β[0, i], where `backward` is log β."""
    if not len(backward):
        return 0.0
    first = model.log_tables.start[0] + model.log_tables.emitted[sequence.symbols[0]]
    total = log_total(first[: len(model.start)] + backward[0])
    if total == -np.inf:
        log_alpha(model, sequence)  # raises the error that says where
    return total


def log_total(log_values: Floats) -> float:
    """Return the log of the sum of values that are given as logs."""
    return float(np.logaddexp.reduce(log_values))


def _forward_backward(model: Parameters, batch: Batch) -> ForwardBackward:
    return ForwardBackward(model.tables, batch, _checked_longest(model, batch))


def _decode(model: Parameters, batch: Batch) -> tuple[Viterbi, Floats, Floats, Ids]:
    tables = model.log_tables
    delta = np.empty((_checked_longest(model, batch), tables.start.size))
    log_probs, paths = np.zeros(batch.size), np.empty(len(batch.symbols), np.int32)
    viterbi = Viterbi(tables, batch, delta)
    viterbi.decode(view(log_probs), view(paths))
    for _, sequence in _marked(batch, log_probs == -np.inf):
        log_alpha(model, sequence)  # raises the error that says where
    return viterbi, delta, log_probs, paths


def _marked(batch: Batch, marks: Ids) -> Iterator[tuple[int, Batch]]:
    """Yield each sequence that has a mark, with its index."""
    for index in marks.nonzero()[0].tolist():
        yield index, batch.part(index, index + 1)


def xi_blocks(
    model: Parameters, sequence: Batch, forward: Floats, backward: Floats
) -> Iterator[tuple[slice, Floats]]:
    """Yield ξ for a few steps at a time, from log α (`forward`) and log β (`backward`)."""
    tables = model.log_tables
    outgoing = tables.outgoing[: tables.state_count, : tables.state_count]
    behind = forward[:-1]
    ahead = tables.emitted[sequence.symbols[1:], : tables.state_count] + backward[1:]
    steps = XI_BLOCK_CELLS // outgoing.size + 1
    for begin in range(0, len(ahead), steps):
        span = slice(begin, begin + steps)
        yield span, _softmax(behind[span, :, None] + outgoing + ahead[span, None, :])


def _softmax(log_weights: Floats) -> Floats:
    """Return the weights of each step, scaled to sum to one."""
    axes = tuple(range(1, log_weights.ndim))
    weights: Floats = np.exp(log_weights - log_weights.max(axis=axes, keepdims=True))
    weights /= weights.sum(axis=axes, keepdims=True)
    return weights


def _checked_longest(model: Parameters, batch: Batch) -> int:
    """Return the longest sequence's length, or refuse it if its tables would be too large."""
    longest = batch.longest
    _check_steps(longest, len(model.start))
    return longest


def _check_steps(steps: int, columns: int) -> None:
    check_cells(steps, columns, "steps", "Split the input into shorter sequences.")
