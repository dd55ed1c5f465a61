"""Readers of the files that GMs bring.

`formats` turns bytes into text, rows of cells or plain data. `rosters` makes combatants of those, and
`tables` makes attack and critical tables. Neither of the two imports the other. `limits` has the
limits on what a file may hold.
"""
