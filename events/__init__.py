"""The facts: commands, events and entries, their encoding, and the append-only store.

Tags and field names here are the storage format. Add to them, with defaults; never rename or remove.
"""
