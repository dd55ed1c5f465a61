"""Entries on disk: the SQLite file, the hash chain and the encoding."""
