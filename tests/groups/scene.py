"""Two heroes and a mob, with no criticals rolled and no near misses."""

from tests.support import play

SET_UP = """option criticals=manual partial=none seed=1
add Ada side=heroes hp=100 ob=60 db=0 shield=20 skill.magick=60
add Bo side=heroes hp=100 ob=60 db=0
add Goblin count=4 side=goblins hp=20 ob=40 db=0
start Ada goblins Bo"""


def mob(*lines):
    """Ada is active, after entry 5."""
    return play(SET_UP, *lines)


def hit_points(fight):
    """Of Ada, Bo and each goblin."""
    return [each.hp for each in fight.status().combatants]
