"""Folds of events for people: the board, the story, explanations, statistics and exports."""
