"""Events put into sentences, and steps into passages."""
