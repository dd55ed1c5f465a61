"""Taking an action: who may, what it costs, and the actions that are not attacks."""
