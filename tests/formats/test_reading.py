import pytest


@pytest.mark.parametrize("sentence", ["It rained all day. ", "今天下雨了。"])
def test_a_very_long_line_gives_the_results_of_its_sentences(table, run, monkeypatch, sentence):
    monkeypatch.setattr("hmm_tagger.base.pieces.BATCH_LENGTH", 40)
    monkeypatch.setattr("hmm_tagger.base.pieces.LONGEST_PIECE", 100)
    monkeypatch.setattr("hmm_tagger.formats.reading.LONGEST_PASSAGE", 200)
    text, expected = sentence * 99, " ".join([run("tag", "--text", sentence).strip()] * 99) + "\n"
    assert run("tag", "--text", text) == expected
    assert run("tag", "--text", text, "--paragraphs") == expected
    rows = table(run("tag", "--text", text, "-t", "csv"))[1:]
    assert [text[int(row[4]) : int(row[5])] for row in rows] == [row[1] for row in rows]
