import json


def test_tokenized_lines_are_not_split_further(run):
    def length(*options):
        return json.loads(run("score", "--text", "I can't go.", "--json", *options))["length"]

    assert length() == length("--tokenized") + 2


def test_jobs_keep_the_order(run, samples, monkeypatch):
    monkeypatch.setattr("hmm_tagger.formats.files.BLOCK_BYTES", 512)
    monkeypatch.setattr("hmm_tagger.base.parallel.SECONDS_ALONE", 0)
    options = "score", samples / "english-raw.txt"
    assert run(*options, "--jobs", 3) == run(*options)
