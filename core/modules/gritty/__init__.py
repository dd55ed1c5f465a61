"""Gritty house rules. Each file is one rule, with its commands, events and terms."""
