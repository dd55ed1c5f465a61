import pytest

from events.errors import Refusal
from events.setup.combatants import Sheet
from fightlog.readers.rosters.reader import read_roster
from tests.readers.files import actor, added, as_json, item
from tests.support import who

TOP = "Ulla\nM WS BS S T I Ag Dex Int WP Fel W\n4 41 36 37 34 32 33 28 26 39 27 12\n"
LIST = "Melee (Basic) 50, Melee (Two-Handed) 70, Cool 45, Lore (Magic) 52, Language (Magick) 56"
TOTALS = {name: int(total) for name, total in (each.rsplit(" ", 1) for each in LIST.split(", "))}
SCORES = {"ws": 41, "bs": 36, "s": 37, "t": 34, "i": 32, "ag": 33, "dex": 28, "int": 26, "wp": 39, "fel": 27}
RECORD = {"name": "Ulla", **SCORES, "wounds": 12, "fate": 2, "attacks": 3, "alias": "The Stranger"}


def one(text):
    (combatant,) = read_roster(text.encode(), "cast").combatants
    return combatant


def table(record):
    return "\n".join("\t".join(map(str, row)) for row in (record, record.values()))


def document(**more):
    return as_json([RECORD | more]).decode()


FORMS = {
    "a stat block": f"{TOP}Skills: {LIST}\nFate: 2\nAttacks 3\nAlias: The Stranger",
    "a list in a cell": table(RECORD | {"Skills": LIST}),
    "a column each": table(RECORD | TOTALS),
    "the keys of add": table(RECORD | {f"skill.{name}": total for name, total in TOTALS.items()}),
    "a JSON table": document(skills=TOTALS),
    "a JSON list": document(skills=LIST.split(", ")),
    "a JSON list of tables": document(skills=[{"name": k, "total": v} for k, v in TOTALS.items()]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_format_keeps_the_characteristics_skills_fate_attacks_and_alias(form):
    combatant = one(FORMS[form])
    skills = {"two-handed": 70, "cool": 45, "lore-magic": 52, "magick": 56}
    figures = {{"int": "intelligence"}.get(key, key): RECORD[key] for key in RECORD if key != "name"}
    assert combatant.sheet == Sheet(**figures, melee=50, skills=skills)
    assert not any("ignored" in note for note in combatant.notes)


def test_an_actor_keeps_its_fate_its_tokens_name_and_skills_in_any_language():
    swim = item("skill", "Schwimmen", characteristic={"value": "s"}, advances={"value": 6})
    maud = actor(swim, item("skill", "Cool", advances={"value": 5}))
    maud["prototypeToken"] = {"name": "Nun", "displayName": 30}
    maud["system"]["status"]["fate"] = {"value": 3}
    sheet = one(as_json(maud).decode()).sheet
    assert (sheet.wp, sheet.fate, sheet.alias) == (40, 3, "Nun")
    assert sheet.skills == {"schwimmen": 32 + 6, "cool": 40 + 5}


def test_a_tokens_name_that_the_players_are_not_shown_is_no_alias():
    maud = actor() | {"prototypeToken": {"name": "The Traitor", "displayName": 20}}
    assert one(as_json(maud).decode()).sheet.alias is None


@pytest.mark.parametrize(
    ("written", "skills"),
    [
        ("Perception +10, Cool (WP) 44", {"perception": 32 + 10, "cool": 44}),
        ("Lore (Law, Herbs) 40 and Swim 35", {"lore-law": 40, "lore-herbs": 40, "swim": 35}),
        ("Dodge 40 Climb 42 Sleight of Hand: 38", {"climb": 42, "sleight-of-hand": 38}),
        ("Melee (2-handed) 60, Melee (Polearms) 55", {"two-handed": 60, "polearm": 55}),
    ],
)
def test_a_list_of_skills_is_read_as_people_write_it(written, skills):
    assert one(f"{TOP}Skills: {written}").sheet.skills == skills


def test_a_weapon_is_used_with_its_groups_skill_and_any_other_with_melee():
    fight, _ = added(f"{TOP}Skills: {LIST}\nTrappings: Zweihander")
    assert who(fight, "Ulla").ob == 70 + 37 - 30
    fight.do("edit Ulla weapon=spear")
    assert who(fight, "Ulla").ob == 50 + 37 - 30


@pytest.mark.parametrize("form", ["{top}Skills: {skills}\nTrappings: {weapon}", "{row}"])
@pytest.mark.parametrize(
    ("weapon", "skills", "ob"),
    [
        ("Halberd", f"{LIST}, Melee (Polearm) 55", 55 + 7),
        ("Halberd", LIST, 50 + 7),
        ("Rapier", "Melee (Fencing) 61, Melee (Polearm) 44", 61 + 7),
        ("Pistol", "Ranged (Blackpowder) 58, Ranged (Crossbow) 40", 58 + 3 + 30),
    ],
)
def test_a_weapon_that_is_taken_as_another_keeps_its_own_group(form, weapon, skills, ob):
    row = table(RECORD | {"weapon": weapon, "skills": skills})
    fight, _ = added(form.format(top=TOP, skills=skills, weapon=weapon, row=row))
    assert who(fight, "Ulla").ob == ob


def test_a_lone_column_for_missile_weapons_serves_for_all_and_two_serve_their_own():
    lone = one("Name,W,Ranged (Bow)\nUlla,9,50").sheet
    both = one("Name,W,Ranged (Bow),Ranged (Crossbow)\nUlla,9,50,42").sheet
    assert (lone.ranged, both.ranged, both.skills) == (50, None, {"bow": 50, "crossbow": 42})


@pytest.mark.parametrize(
    ("heading", "text", "note"),
    [
        ("Attacks", "bite and claws", "ignored 'bite and claws' for attacks"),
        ("Attacks", "11", "from 1 to 10"),
        ("Alias", "x" * 41, "up to 40 letters"),
        ("Skills", "good with horses", "ignored the skills 'good with horses'"),
        ("Skills", "Cool 1000, Strength 40, Swim +5", "'cool 1000', 'strength 40', 'swim +5'"),
        ("Stealth", "yes", "ignored the skills 'Stealth yes'"),
        ("Skills", "Dodge 55", "Dodge is 40, and not the 55"),
    ],
)
def test_a_detail_that_does_not_fit_is_listed_and_the_row_is_still_read(heading, text, note):
    combatant = one(table({"Name": "Ulla", "HP": 30, "Dodge": 40, heading: text}))
    assert combatant.sheet == Sheet(hp=30, dodge=40)
    assert note in "\n".join(combatant.notes)


def test_skills_past_the_limit_are_listed():
    names = [first + second for first in "klmnopqru" for second in "abcdefghjklmnopqrstuvwx"]
    combatant = one(f"{TOP}Skills: {', '.join(f'{name} 40' for name in names[:201])}")
    assert len(combatant.sheet.skills) == 200
    assert f"ignored the skills '{names[200]} 40'" in combatant.notes


def test_each_of_a_group_rolls_the_dice_in_its_hit_points():
    fight, (rats,) = added("Name,HP,Count\nRat,3D10 + 2,20", first="option seed=1")
    rolled = [rat.max_hp for rat in fight.status().combatants]
    assert (min(rolled) >= 5, max(rolled) <= 32, len(set(rolled)) > 1) == (True, True, True)
    assert (rats.combatant.hit_dice, rats.figures.max_hp) == ("3d10+2 hp", rolled[0])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2d1,,", "'2d1' can't be rolled"),
        ("-2d6,,", "hp is -2d6, but must be from 1"),
        ("100000,,", "hp is 100,000"),
        ("2d6,5,", "what is left of 2d6 can't be known"),
        ("100d6,,21", "at most 2,000 dice"),
    ],
)
def test_hit_points_that_cannot_be_are_refused(row, cause):
    with pytest.raises(Refusal, match=cause):
        added(f"Name,HP,Current HP,Count\nRat,{row}")
