from udtools import Validator

SPLIT_WORD = (
    "1\tany\tanyone\tPRON\tGW\tTypo=Yes\t0\troot\t_\t_\n2\tone\t_\tX\tNN\t_\t1\tgoeswith\t_\t_\n\n"
)


def test_conllu_is_valid_but_for_its_heads(run, tmp_path):
    (tmp_path / "words").write_text("云栖 nz\n", encoding="utf-8")
    (tmp_path / "a.txt").write_text("去云栖e \u0301了。\n好", encoding="utf-8")
    options = ["tag", "-m", "zh-ud", "-u", tmp_path / "words", "-t", "conllu"]
    run(*options, tmp_path / "a.txt", "-o", tmp_path / "b.conllu")
    output = run(*options, tmp_path / "a.txt", tmp_path / "b.conllu", tmp_path / "b.conllu")
    rows = [line.split("\t") for line in output.split("\n")]
    for row in (row for row in rows if len(row) == 10):
        row[6:8] = ("0", "root") if row[0] == "1" else ("1", "dep")
    (tmp_path / "c.conllu").write_text("\n".join(map("\t".join, rows)), "utf-8", newline="")
    state = Validator(lang="ud", level=2, output=None).validate_files([str(tmp_path / "c.conllu")])
    assert state.passed(), state


def test_tagging_conllu_changes_only_the_tag_column(run, samples):
    before = (samples / "english-test.conllu").read_text(encoding="utf-8").split("\n")
    after = run("tag", "-m", "en-ptb", "--no-lemmas", samples / "english-test.conllu").split("\n")
    assert before != after
    for old, new in zip(before, after, strict=True):
        assert (
            old.split("\t")[:4] + old.split("\t")[5:] == new.split("\t")[:4] + new.split("\t")[5:]
        )


def test_conllu_from_raw_text_is_valid(run, samples, tmp_path):
    run("tag", "--paragraphs", samples / "english-raw.txt", "-o", "out.conllu")
    assert (
        Validator(lang="ud", level=1, output=None)
        .validate_files([str(tmp_path / "out.conllu")])
        .passed()
    )


def test_the_later_part_of_a_split_word_stays_bare(run):
    assert run("tag", "--lemmas", stdin=SPLIT_WORD).split("\n")[1] == SPLIT_WORD.split("\n")[1]
