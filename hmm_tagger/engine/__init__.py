"""Scratch space, and the stages that take strings to results."""
