"""From tagged or raw text to a `Model`."""
