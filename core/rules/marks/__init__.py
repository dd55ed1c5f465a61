"""Marks: the one mechanism for whatever lasts a while and then ends.

A preset is a definition. It says what a mark adds to sums, how it stacks, what sets it off and what ends it.
A `Mark` is an instance of one, on its bearer, with its source, its stacks and what is left of its time.

    presets ── giving ──► borne ──► effects      hit points, wards, immunities; sums are in `basics.marks`
                  ▲         │  └──► ends         a clock, an `until`, a save, or the end of the fight
                  └─ inflicting ◄┘               on a wound or a meeting, unless a forced check is passed

Every mark is given through `giving.give`, whether by a line, a failed check, a bite or a spell, and every one
ends through `ends.end`. Timed penalties and a critical's bonus are instances too, which the rules give.

Marks set each other off within one decision: a source falls, so its blessing ends, so its bearer collapses.
That always stops, since presets may not inflict each other in a circle, and each pair meets once a fight.

Stun and health are not marks. Their levels exclude each other, so they stay machines.
"""
