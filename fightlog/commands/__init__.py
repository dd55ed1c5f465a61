"""The one way to write to a fight. `pipeline.py` explains it."""
