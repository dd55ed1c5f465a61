"""Three in a fight, and a short way to read their marks."""

from tests.support import play, who


def trio(*parts, before="", order="Ada Orc Bo"):
    """Each has 100 hit points, OB 50, DB 0 and 30 in every skill. That takes entries 1 to 5."""
    sheet = "hp=100 ob=50 db=0"
    return play(
        f"option criticals=manual; add Ada side=heroes {sheet}; add Bo side=heroes {sheet}",
        f"add Orc side=foes {sheet}",
        before,
        f"start {order}",
        *parts,
    )


def marks(fight, name):
    return [mark.name for mark in who(fight, name).marks]


def passes_until_gone(fight, name, mark):
    """The round, and whose turn it is, once a pass has ended it."""
    for _ in range(20):
        fight.do("next")
        if mark not in marks(fight, name):
            return fight.status().round, fight.status().active
    return None
