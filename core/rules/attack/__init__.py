"""An attack, from declaring it to the harm that it does."""
