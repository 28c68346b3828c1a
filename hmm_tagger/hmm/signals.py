"""Lets Ctrl-C into the compiled loops. This module must stay uncompiled."""

WORK_BETWEEN_CHECKS = 1 << 24  # pairs of states


def check_signals() -> None:
    """Entering any Python function makes the interpreter run the handlers of pending signals."""
