"""What a `Workspace` can be asked to do, as bits."""

SPLIT = 1 << 0  # find the words, by the segmenter or else the tokenizer
SENTENCES = 1 << 1
PARAGRAPHS = 1 << 2  # only a blank line ends a sentence
NAMES = 1 << 3  # find surnames that have a given name after them
WHOLE_NAMES = 1 << 4  # and join the two
TAG = 1 << 5
POSTERIOR = 1 << 6  # choose each tag by itself, not the best sequence
CONFIDENCE = 1 << 7
TERMS = 1 << 8  # find the runs of words that make terms
WHOLE_TERMS = 1 << 9  # and join them
FEATURES = 1 << 10
INNER_WORDS = 1 << 11  # find the known words and terms inside each word

JOIN_NAMES = SPLIT | SENTENCES | NAMES | WHOLE_NAMES
JOIN_TERMS = JOIN_NAMES | TERMS | WHOLE_TERMS
SEARCH = SPLIT | NAMES | TERMS | INNER_WORDS
TAGGING = TAG | POSTERIOR | CONFIDENCE | FEATURES  # all that applies to given words
QUERY = SPLIT | TERMS | WHOLE_TERMS
