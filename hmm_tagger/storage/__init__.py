"""Models on disk: the array container, model files and their migrations."""
