"""Making, replacing and watching a file safely, whatever SQLite is doing with it."""
