"""What a feature costs or saves, against the same work without it."""
