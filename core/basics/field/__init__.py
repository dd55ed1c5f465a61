"""What follows from who is where.

`ways` finds where someone can go, and `position` says how an attacker stands to its target. Attacks, odds,
the offered actions, mobs and forecasts all ask these two. Neither is asked about anyone who is not placed.

Both look straight through the hidden, and lead the party through no hidden zone. So the world that the
players know gives the same answers as the GM's, and no refusal, pace or bonus shows what they have not seen.
"""
