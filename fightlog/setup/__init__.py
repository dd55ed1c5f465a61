"""Setting a fight up from elsewhere: rosters, tables, and another fight's settings and party."""
