"""The world as a seat may ask the rules about it."""
