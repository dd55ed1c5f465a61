"""All that only reads a fight."""
