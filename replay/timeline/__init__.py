"""The fight at any entry: the log, the steps in force, snapshots and undo."""
