"""A short campaign, in which Goblin1 is the name of two combatants."""

from tests.support import play

# Entries 1 to 5. Ada's Toughness Bonus is 4.
CAMP = """
option criticals=manual seed=1 death=hits
add Ada side=heroes hp=100 ob=50 db=0 t=40
add Bo side=heroes hp=80 ob=50 db=0
add Goblin count=2 side=foes hp=20 ob=50 db=0 encounter=ford
add Troll side=foes hp=150 ob=50 db=0 encounter=bridge
"""
# 6 brings the goblins on and 7 starts. 8 kills Goblin1, 10 hits Ada for 30, 15 ends and 16 retires.
AT_THE_FORD = """
start Ada Goblin2 encounter=ford
attack Goblin1 total=95
next
attack Ada total=80
injure Ada 20 at=leg "a torn calf"
next
mark Ada Feverish rolls=-5 days=3
leave Goblin2
end retire
"""
# 17 rests, 18 brings other goblins on and 19 starts. 20 hits the second Goblin1 for 5.
AT_THE_FORD_AGAIN = """
rest days=1
start Bo encounter=ford title="The far bank"
attack Goblin1 total=55
"""


def camp(*parts, fight=None):
    return play(CAMP, *parts, fight=fight)


def campaign(*parts, fight=None):
    return camp(AT_THE_FORD, AT_THE_FORD_AGAIN, *parts, fight=fight)


def names(fight):
    return [who.name for who in fight.status().combatants]


def recap(played, **how):
    return "".join(played.export("recap", **how))
