"""The prompt, and the board in a terminal."""
