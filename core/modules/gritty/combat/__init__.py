"""The gritty rules that change an attack."""
