"""Events put for people: the board, the story, explanations, statistics and what the players may know."""
