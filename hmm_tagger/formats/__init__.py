"""Text files: a module for each format, which recognises, reads and writes it."""
