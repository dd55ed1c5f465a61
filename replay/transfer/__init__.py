"""Copying a log whole: export, import, fork and salvage."""
