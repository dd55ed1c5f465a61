"""The recap: what a fight turned on, and the words for it."""
