from hmm_tagger import evaluate
from hmm_tagger.evaluation.report import evaluation_page


def test_words_in_a_report_stay_text(en):
    page = evaluation_page(evaluate(en, [[("<script>", "<b>"), ("x", "NOUN")]]), "<i>", [])
    assert "&lt;script&gt;" in page
    assert not any(markup in page for markup in ("<script", "<b>", "<i>"))
