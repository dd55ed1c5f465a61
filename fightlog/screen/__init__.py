"""What the pages show and offer, as the rules give it."""
