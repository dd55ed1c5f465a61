"""A writer for each format of export. `export.py` chooses among them."""

# Each format's file suffix and media type.
FORMATS = {
    "jsonl": ("jsonl", "application/jsonl"),
    "script": ("txt", "text/plain"),
    "markdown": ("md", "text/markdown"),
    "html": ("html", "text/html"),
    "csv": ("csv", "text/csv"),
    "recap": ("recap.txt", "text/plain"),
}
# These must hold everything to rebuild the fight, so they have no version for the players.
GM_ONLY_FORMATS = ("jsonl", "script")
REVIEWED_FORMATS = ("html", "recap")
