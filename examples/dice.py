"""Whose dice run hot in a campaign: python examples/dice.py campaign.fight"""

import sys
from collections import defaultdict
from math import sqrt
from statistics import mean

from fightlog import Fight, FightlogError
from fightlog.events import AttackResolved, ResistanceChecked, SkillChecked

FAIR_MEAN, FAIR_DEVIATION = 50.5, sqrt((100**2 - 1) / 12)  # of a d100


def first_faces(fight: Fight) -> dict[str, list[int]]:
    """By the name that each had at the time. A roll that was typed as a total has no faces."""
    faces = defaultdict(list)
    for _, event in fight.events():
        if isinstance(event, AttackResolved | ResistanceChecked | SkillChecked) and event.sum.faces:
            faces[event.name].append(event.sum.faces[0])
    return faces


def main(path: str) -> None:
    with Fight.open(path, create=False) as fight:
        for name, faces in sorted(first_faces(fight).items()):
            errors = (mean(faces) - FAIR_MEAN) / (FAIR_DEVIATION / sqrt(len(faces)))
            verdict = "hot" if errors > 2 else "cold" if errors < -2 else "within chance"
            print(f"{name}: mean {mean(faces):.1f} of {len(faces)}, {verdict}")


if __name__ == "__main__":
    try:
        main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
    except FightlogError as problem:
        sys.exit(str(problem))
