def test_the_seed_decides_the_sentences(run, samples):
    run("train", samples / "english-train.txt", "-o", "a.hmm")
    first, again, other = (run("sample", "-m", "a.hmm", "--seed", seed) for seed in (1, 1, 2))
    assert first == again != other
