"""WFRP stat blocks, pasted from a PDF or saved as Markdown. Start at `reader`."""
