"""What was taken back: in full for the GM, and as far as they saw it for the players."""
