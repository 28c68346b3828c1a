"""Lets Ctrl-C into the compiled loops. This module must stay uncompiled."""

WORK_BETWEEN_CHECKS = 1 << 24  # pairs of states
STEPS_PER_TICK = 16  # counting the work at every step would slow a small model


def check_signals() -> None:
    """Entering any Python function makes the interpreter run the handlers of pending signals."""
