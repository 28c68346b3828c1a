"""Listed words that are laid over the model's: user words, terms and names."""
