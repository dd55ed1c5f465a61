"""The players' seats: who has one, what it may do and see, and what waits for an answer."""
