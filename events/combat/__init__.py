"""The commands and events of a fight: turns, actions, attacks and defence."""
