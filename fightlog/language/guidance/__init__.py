"""Help and completion, worked out from the grammar."""
