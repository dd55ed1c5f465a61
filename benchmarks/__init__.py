"""Speed, with each figure a ratio within one run: `make bench`."""
