from hmm_tagger.tagging.vocabulary import Vocabulary

Lexicon = Vocabulary
