from hmm_tagger import Passage, evaluate, train


def test_lemmas_and_features_are_scored_on_gold_words(tagged):
    seen = Passage(None, ["cats", "ran"], ["NOUN", "VERB"], lemmas=["cat", "run"])
    seen = seen._replace(features=["Number=Plur", "Tense=Past"])
    model = train([seen] * 3, features=True)
    gold = [seen, seen._replace(lemmas=["cat", "ran"], features=["Number=Sing", ""])]
    scores = evaluate(model, gold).tagging
    assert (scores.lemma_accuracy, scores.feature_accuracy) == (0.75, 0.5)
    for scores in (evaluate(model, tagged).tagging, evaluate(train(tagged), gold).tagging):
        assert (scores.lemma_accuracy, scores.feature_accuracy) == (None, None)
