"""A sheet's OB, which Rolemaster's books write with codes, as in `61 sp`, or as the skill with a weapon."""

import re

from core.basics.skills import COMBAT_SKILLS
from fightlog.readers.formats.values import clean_line, keyword, parse_integer
from fightlog.readers.rosters.profile import Profile
from fightlog.readers.rosters.vocabulary import gear
from fightlog.readers.rosters.vocabulary.skills import KNOWN_SKILLS

_OBS = {"melee": "ob", "ranged": "ranged_ob", "brawling": "brawl_ob"}
_SOURCES_OF_AN_OB = {*_OBS, *_OBS.values(), "ws", "bs"}
# Words, a figure, and then anything that doesn't make a fraction, a range, dice or a slip such as 6O of it.
_CODED = re.compile(r"(?:[^\W\d_]|[ ():/'])*+([+-]?\d{1,4}+)(?![.,:]\d| ?[-+] ?\d|[dD]\d|[OoIl]\b)(.*)")
_TIMES = re.compile(r"\b\d ?[x×h](?![a-z])|(?<![a-z])[x×] ?\d\b", re.IGNORECASE)  # 2x Claw, 2H sword
_LEAST_OB = 10  # a smaller figure among words is as likely to be a number of attacks


def read_figure(profile: Profile, field: str, text: str) -> int | None:
    """A whole number. Of an OB, a DB, hits or an armour type with codes, it is the first, with a note."""
    number = parse_integer(text.lower().removeprefix("at") if field == "at" else text)
    if number is not None or field not in (*_OBS.values(), "db", "hp", "at"):
        return number
    coded = _CODED.fullmatch(_TIMES.sub("", clean_line(text[:400])))
    if not coded:
        return None
    if field in _OBS.values() and 0 < int(coded[1]) < _LEAST_OB and re.search(r"\d", coded[2]):
        return None
    profile.notes.about(f"only the {coded[1]} of {{}} is used, and no code or further attack", [text])
    named = profile.weapons_in(
        re.sub(r"[+\d]|[/,;].*", " ", re.sub(r"(?i)\b2 ?h\b", "two-handed", text)).strip()
    )
    if named and field == "ob":  # it is in hand, though it be a bow
        profile.carried = [*named, *(each._replace(stowed=True) for each in profile.carried)]
    return int(coded[1])


def find_ob(profile: Profile, attacks: list[str], in_hand: str) -> None:
    """Look for it among the attacks and the skills, and name one that the figures won't show."""
    values, is_lacking = profile.values, _lacks_an_ob(profile)
    for text in attacks:
        is_an_ob = is_lacking and parse_integer(text) is None and re.search(r"\d\d", text)
        if is_an_ob and (ob := read_figure(profile, "ob", text)) is not None:
            values["ob"] = ob
        else:
            profile.add_detail("attacks", text)
    _use_the_weapons_skill(profile, in_hand)
    weapon = next(iter(profile.weapons()), gear.CarriedWeapon("", "sword", "basic"))
    held = "brawling" if values.get("weapon") == "unarmed" else weapon.attack
    given = [attack for attack, key in _OBS.items() if key in values]
    # A lone OB is for whatever is in hand, unless that has a skill or a characteristic to go by.
    has_its_own = values.keys() & {held, COMBAT_SKILLS[held]} or weapon.group in profile.skills.groups(held)
    if given and held not in given and ("melee" not in given or has_its_own):
        profile.notes.append(f"its {given[0]} OB is not for the weapon in hand, which takes an 'OB {held}'")


def _lacks_an_ob(profile: Profile) -> bool:
    return _SOURCES_OF_AN_OB.isdisjoint([*profile.values, *(each.name for each in profile.skills.totals)])


def _use_the_weapons_skill(profile: Profile, in_hand: str) -> None:
    """Beside a DB or an armour type, a skill named for a weapon is the OB itself, as in Rolemaster."""
    best_first = sorted(profile.skills.totals.items(), key=lambda pair: -pair[1])
    totals = {skill.key: total for skill, total in best_first if skill.name not in KNOWN_SKILLS}
    trained = {name: weapons[0] for name in totals if (weapons := profile.weapons_in(name))}
    if (is_lacking := _lacks_an_ob(profile)) and not (profile.carried or in_hand):
        profile.carried += list(trained.values())[:1]
    held = next(iter(profile.weapons()), gear.CarriedWeapon(in_hand, "", "basic"))
    names = [name for name in totals if keyword(name) == keyword(held.name)]
    names += [name for name, weapon in trained.items() if weapon.kind == held.kind]
    if not names:
        profile.notes.about("no OB is given, and {} may be it", totals if is_lacking else [])
    elif is_lacking and (profile.values.keys() & {"db", "at"} or not held.kind):
        profile.values["ob"] = totals[names[0]]
        profile.notes.about(f"its OB is the skill {{}}, {totals[names[0]]}", names[:1])
    elif held.kind and held.kind not in totals:
        profile.carried.insert(0, held._replace(total=totals[names[0]]))
