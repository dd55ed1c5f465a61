"""Work on a fight file as a whole: copying it, watching it, and getting it back."""
