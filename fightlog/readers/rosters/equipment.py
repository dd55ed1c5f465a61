"""The weapons and armour in the lists of traits and trappings that a stat block or a sheet has."""

import re
from collections.abc import Callable, Sequence

from core.basics.skills import AVERAGE
from events.setup.combatants import ARMOURS
from fightlog.readers.formats.values import is_blank, keyword, list_items, normalise
from fightlog.readers.rosters.profile import Profile
from fightlog.readers.rosters.vocabulary import gear
from fightlog.readers.rosters.vocabulary.translations import english, is_clause, trait_name

_ARMOUR = re.compile(r"armour(?!er|pierc|penetr|break|bane|train)|\w+lyarmoured$")
_WORN = re.compile(r"(?:armou?r|mail|shirt|coat|jack|jerkin|plate)$", re.IGNORECASE)  # unlike Padded Feet
_LIKE_ARMOUR = re.compile(r"armou?r|\b(?:hide|skin|scales?|carapace|shell|shield)\b\D*\d", re.IGNORECASE)
_BODY = re.compile(r"\b(?:body|torso|corps|torse|körper)\b\D{0,3}(\d{1,2})\b")
_POINTS = re.compile(r"\b[0-9]{1,2}\b")
_BARE_POINTS = re.compile(r"(?<!AP )\b([0-9])\b(?! ?AP)", re.IGNORECASE)
_NAMED_WEAPON = re.compile(r"\(([^\d()+][^()]*)\)")
_SHOT = r"(?:arrows?|bolts?|quarrels?|bullets?|shots?)"
_SHOTS = re.compile(rf"\b(\d{{1,3}}) ?[x×]? (?:[a-z]+ )?{_SHOT}\b|\b{_SHOT} ?[(x×] ?(\d{{1,3}})\b")
_MOST_OF_A_DAGGER = 2  # the damage that it adds to the Strength Bonus


def read_equipment(
    profile: Profile,
    traits: list[str],
    trappings: list[str],
    armour_lines: Sequence[str] = (),
    to_english: Callable[[str], str] = gear.in_english,
) -> None:
    """The traits that do more than state a figure or name gear go among its talents."""
    # The first number is the armour; a second, in brackets, has the Toughness Bonus added.
    armours = (each for each in traits if _ARMOUR.match(trait_name(each)))
    rated = {each: int(found[0]) for each in armours if (found := re.search(r"[0-9]{1,2}", each))}
    pieces = [each for each in traits if _WORN.search(each) and gear.armour_points(each)]
    others = (each for each in traits if each not in rated and each not in pieces)
    profile.talents += [each for each in others if not _read_weapon_trait(profile, each, to_english)]
    profile.notes.about("no armour is taken from {}", filter(_LIKE_ARMOUR.search, profile.talents))
    lines = [_armour_line(text) for text in armour_lines]
    stated = [points for points, _ in lines if points is not None] + _of_traits(profile, rated)
    items = [*trappings, *pieces, *(each for _, listed in lines for each in listed)]
    things = {item: to_english(item) for item in items if not is_clause(item)}
    worn = {item: name for item, name in things.items() if gear.armour_points(name)}
    _wear(profile, worn, max(stated, default=None), list(rated))
    used = {*worn, *(item for item, name in things.items() if profile.add_gear(item, name))}
    for text in (*armour_lines, *rated):  # which may have a shield in it
        profile.add_gear(text, to_english(text))
    shots = {item: int(found[1] or found[2]) for item in items if (found := _SHOTS.search(normalise(item)))}
    profile.ammunition = sum(shots.values())
    used |= shots.keys() if any(weapon.attack == "ranged" for weapon in profile.carried) else set()
    unused = (item for item in items if item not in used and not is_blank(item))
    profile.notes.about("ignored the trappings {}", unused)
    _prefer_the_main_weapon(profile, traits)


def _read_weapon_trait(profile: Profile, trait: str, to_english: Callable[[str], str]) -> bool:
    """True if it is one, and there is no more to it than its damage or the weapon that it names."""
    detail = "".join(_NAMED_WEAPON.findall(trait)[:1])
    if trait_name(trait) not in ("weapon", "ranged") or not detail:
        return trait_name(trait) == "weapon"
    if profile.add_gear(detail, to_english(detail)):
        return True
    if group := gear.group_named(english(detail, "skills")):
        profile.carried.append(gear.CarriedWeapon(trait, gear.weapon_of_group(group), group))
    return bool(group)


def _of_traits(profile: Profile, rated: dict[str, int]) -> list[int]:
    """The points that its Armour traits add up to, if it has any."""
    layers = [trait for trait in rated if not gear.is_off_the_body(trait)] or list(rated)
    if len(rated) > 1 or any(map(gear.is_off_the_body, rated)):
        profile.notes.about("its armour is from {}", layers)
    return [sum(rated[trait] for trait in layers)] if rated else []


def _wear(profile: Profile, worn: dict[str, str], stated: int | None, traits: list[str]) -> None:
    points = gear.armour_points(*worn.values())
    profile.armour_points = points if stated is None else stated
    armour = gear.armour_of(profile.armour_points)
    if "at" in profile.values or profile.values.get("armour", armour) != armour:
        profile.notes.about("ignored {}, as its armour is given already", [*traits, *worn])
    elif stated is None:
        profile.notes.about(f"{{}} is taken as {armour} armour", worn)
    elif gear.armour_of(points) != armour:
        profile.notes.about(f"its stated armour of {stated} counts, and not {{}}", worn)


def _prefer_the_main_weapon(profile: Profile, traits: list[str]) -> None:
    """A Weapon trait that does more damage than a dagger could is something other than the dagger."""
    most = profile.values.get("s", AVERAGE) // 10 + _MOST_OF_A_DAGGER
    if profile.carried and all(weapon.kind in ("dagger", "unarmed") for weapon in profile.carried):
        for trait in traits:
            is_unnamed = trait_name(trait) == "weapon" and not profile.weapons_in(trait)
            if is_unnamed and (damage := _POINTS.search(trait)) and int(damage[0]) > most:
                profile.carried.append(gear.CarriedWeapon(trait, "sword", "basic"))


def _armour_line(text: str) -> tuple[int | None, list[str]]:
    """The body's points, if an Armour line states them, and what else it lists."""
    if keyword(text) in ARMOURS:
        return ARMOURS.index(keyword(text)), []
    pieces = [piece for item in list_items(text) for piece in re.split(r" \+ (?![^(]{0,99}\))", item)]
    numbered = [each for each in pieces if _POINTS.search(each)]
    # As in `Head 0, Arms 1, Body 3`, and unlike `Mail Shirt (Body 2), Leather Jack (1)`.
    body = _BODY.findall(normalise(text))
    if len(body) == 1 and (len(pieces) == 1 or not gear.armour_points(*numbered)):
        return int(body[0]), [each for each in pieces if each not in numbered or gear.shield_rating(each)]
    is_the_whole = len(pieces) == 1 or (text[:1].isdigit() and (len(numbered) == 1 or " + " not in text))
    if is_the_whole and (points := _POINTS.search(text)) and not gear.is_off_the_body(pieces[0]):
        return int(points[0]), pieces[1:] + pieces[:1] * bool(gear.armour_points(pieces[0]))
    return None, [_with_its_points(each, is_first=not at) for at, each in enumerate(pieces)]


def _with_its_points(piece: str, *, is_first: bool) -> str:
    """`Mail 2` is two armour points, but `Shield 2` and the `TB 3` that may follow the armour are not."""
    is_armour = (
        is_first or piece[:1].isdigit() or gear.armour_points(_BARE_POINTS.sub("", piece).strip(" ()"))
    )
    return _BARE_POINTS.sub(r"\1 AP", piece, 1) if is_armour and not gear.is_off_the_body(piece) else piece
