"""How a row of the route table is served, and how it is described."""
