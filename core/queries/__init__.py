"""Questions that the rules answer without changing anything."""
