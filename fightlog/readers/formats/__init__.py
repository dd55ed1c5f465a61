"""File formats: from bytes to text, rows of cells or plain data. Nothing here knows the game's rules."""
