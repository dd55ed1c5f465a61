"""The generated fights that are measured."""
