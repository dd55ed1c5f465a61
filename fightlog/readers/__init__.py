"""Readers of the files that GMs bring: rosters and tables."""
