"""Judging one solution on one input: warm to search, in a fresh process to be sure."""
