"""Checking a log from its first entry to its last."""
