"""Lets Ctrl-C into the compiled loops. This module must stay uncompiled."""

WORK_BETWEEN_CHECKS = 1 << 24  # pairs of states
STEPS_PER_TICK = 16  # a power of two; a call at every step would slow a small model's


def check_signals() -> None:
    """Entering any Python function makes the interpreter run the handlers of pending signals."""
