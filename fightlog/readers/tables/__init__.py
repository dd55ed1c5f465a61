"""A GM's own attack and critical tables. Start at `reader`."""
