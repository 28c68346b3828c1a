"""What is drawn from a text's words: search terms, keywords and new words."""
