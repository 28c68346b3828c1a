"""Brings the files of earlier releases to today's format."""
