"""Getting over a condition: resisting, healing, resting, or the GM clearing it."""
