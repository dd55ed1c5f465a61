"""A fight with no `option seed=`, in which nobody falls."""

from tests.support import play

CAST = """option criticals=manual
add Ada side=heroes hp=9000 ob=50 db=0 shield=20; add Orc side=foes hp=9000 ob=50 db=0
add Wolf side=foes hp=9000 ob=50 db=0; start Ada Orc Wolf"""  # entries 1 to 5
# Whatever Ada rolls, short of a fumble or a long chain downwards, this earns a critical.
SURE = "Ada: attack Orc mod=400 force"


def table(*parts, fight=None):
    return play(CAST, *parts, fight=fight)


def rolled(reply):
    return [roll.faces for roll in reply.dice]


def listed(fight):
    return [each.text for each in fight.audit().doubts if each.kind == "taken-back"]
