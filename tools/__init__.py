"""Generators of pages of the manual. They are not in the wheel."""
