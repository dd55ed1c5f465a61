"""Reading the past: the fights, a replay, `why`, and two files side by side."""
