"""What a feature costs, against the same work without it."""
