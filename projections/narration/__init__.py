"""Events put into sentences."""
