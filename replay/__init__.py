"""Time: which entries are in force, undo, corrections, snapshots, copies and audit."""
