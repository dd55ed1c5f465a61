"""Initiative, rounds and activations."""
