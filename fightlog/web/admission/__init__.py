"""Who gets in, and by which links."""
