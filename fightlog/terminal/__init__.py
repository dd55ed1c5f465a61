"""The terminal as a front end: printing to it, and the prompt."""
