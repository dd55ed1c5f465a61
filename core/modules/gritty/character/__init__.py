"""The gritty rules of medicine, alertness and nerve."""
