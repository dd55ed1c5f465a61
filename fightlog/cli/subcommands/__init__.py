"""The subcommands of the program, each a function whose docstring and annotations make its help."""
