"""`fightlog serve`: the GM screen and the players' view."""
