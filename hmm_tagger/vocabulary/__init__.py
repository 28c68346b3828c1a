"""What stands out in a user's text: its keywords, and the words that a model lacks."""
