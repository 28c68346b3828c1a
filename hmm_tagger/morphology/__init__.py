"""What a treebank says of a word besides its tag: its lemma, its features, and the words in it."""
