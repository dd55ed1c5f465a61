"""Copying a log whole: export, import, fork, merge and salvage."""
