"""The answers to `why`."""
