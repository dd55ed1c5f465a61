"""The handlers of the routes, with the types that they take and give."""
