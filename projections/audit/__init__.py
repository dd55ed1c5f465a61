"""The players' own audit: what the GM went back on, and how the dice have run."""
