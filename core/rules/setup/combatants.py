"""Adding combatants, to the fight or to a prepared encounter, and renaming them."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import DecodeError
from msgspec.structs import replace

from core.basics import amounts, skills
from core.basics.conversion import NO_HIT_POINTS, convert
from core.basics.figures import given_directly, with_ob_in_hand
from core.basics.introductions import introduce, keep_unseen
from core.basics.marks import has_triggers
from core.basics.weapons import DEFAULT_WEAPON, in_hand, known_weapon, weapons
from core.engine.decision import Decision, Rules
from core.engine.dice import MAIN_ROLL
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.machines.machine import IllegalTransition
from core.rules.conditions.health import update_levels
from core.rules.field import placing, zones
from core.rules.marks.giving import are_sound
from core.rules.turns.initiative import join_order, roll_for_places
from events.references import OwnedDie
from events.setup.combatants import (
    Add,
    Carried,
    CombatantAdded,
    Rename,
    Renamed,
    Sheet,
    WoundsCarried,
)
from events.setup.encounters import CombatantPrepared, Encounter, Prepared
from events.text import LONGEST_NAME, NAME_ADVICE, is_a_name, numbered_on

MOST_COMBATANTS = 1000

RULE = Rule("combatants", "Set-up and turns")
BAD_NAME = RULE.message("bad-name", "{name:quoted} can't be a name.", NAME_ADVICE)
NAME_TAKEN = RULE.message(
    "name-taken", "There is already a combatant called {name}.", "Choose another name, or use `edit`."
)
FILE_FULL = RULE.message(
    "file-full", "A file holds at most {most} combatants.", "`retire` those who are done with."
)
PLACED_TOO_EARLY = RULE.message(
    "placed-too-early", "Only a latecomer is placed.", "Before the fight, give the order with `start NAME…`."
)
BAD_CARRIED = RULE.message(
    "bad-carried", "What is carried over is not as Fightlog writes it.", "Leave out `carried=`."
)
NO_RANGED_OB = RULE.message(
    "no-ranged-ob",
    "OB is for melee weapons. The {weapon} uses ranged OB, which was not given.",
    "Give `ranged-ob=`.",
)
NO_BRAWL_OB = RULE.message(
    "no-brawl-ob",
    "OB is for melee weapons. Unarmed attacks use brawling OB, which was not given.",
    "Give `brawl-ob=`.",
)
TRAINING_OVERRULED = RULE.message(
    "training-overruled",
    "The sheet gives {figure:quoted} directly, so the skill {skill:quoted} does not change it.",
    "Take that figure away, as in `edit NAME -{figure}`.",
)
ADVANCES_ON_NOTHING = RULE.message(
    "advances-on-nothing",
    "Advances follow a characteristic, and none is known for {skill:quoted}.",
    "Give its whole figure, without a sign.",
)
ALONE_TOGETHER = RULE.message("alone-together", "Only several can act together.", "Give `count=` too.")
ALREADY_PREPARED = RULE.message(
    "already-prepared",
    "The encounter {encounter} already has {name}.",
    "Choose another name, or change it with `revise`.",
)
PREPARED_FOR_NO_PLACE = RULE.message(
    "prepared-for-no-place",
    "Places, numbers and dice are settled as an encounter comes on.",
    "Give them to `bring`.",
)
TOO_MANY_PREPARED = RULE.message(
    "too-many-prepared",
    "A file's encounters hold at most {most} kinds of combatant.",
    "`discard` an old one.",
)
RULE.records(Renamed)  # the rulebook itself folds a `Renaming`


@RULE.folds(CombatantAdded)
def _added(state: State, event: CombatantAdded) -> None:
    if event.name in state.combatants:  # it would bring the dead back, past the health machine
        raise IllegalTransition(f"{event.name} is added twice.")
    figures = event.figures
    state.combatants[event.name] = Combatant(
        event.name,
        event.sheet,
        figures,
        event.weapon,
        figures.max_hp,
        together=event.together,
        serial=state.added,
    )
    state.added += 1
    (keep_unseen if event.sheet.hidden else introduce)(state, state.combatants[event.name])


@RULE.folds(WoundsCarried)
def _wounds_carried(state: State, event: WoundsCarried) -> None:
    who, carried = state.combatants[event.name], event.carried
    who.hp -= carried.lost
    who.bleed, who.dying, who.injuries = carried.bleed, carried.dying, carried.injuries
    who.marks, who.traits = carried.marks, tuple(mark.name for mark in carried.marks)
    who.rule_state = who.rule_state | carried.rule_state
    state.has_triggers |= any(map(has_triggers, carried.marks))


@RULE.decides(Add)
def add(decision: Decision, command: Add) -> None:
    state = decision.state
    if command.encounter:
        _add_to_encounter(decision, command)
        return
    weapon = _checked_weapon(state, command.sheet)
    names = _new_names(state, command)
    if (command.before or command.after or command.initiative) and not state.round:
        raise PLACED_TOO_EARLY()
    if command.together and not command.count:
        raise ALONE_TOGETHER()
    companions = set(names)
    given = command.sheet
    if not decision.predates(3):
        given = with_ob_in_hand(given, known_weapon(state, weapon))
    for name, rolled in _sheets(decision, given, names):
        sheet = with_alias_numbered(state, rolled, name, companions)
        decision.emit(
            CombatantAdded(name, sheet, convert(state, sheet), weapon, names[0] if command.together else "")
        )
        if command.carried:
            _require_readable(decision.rules, command.carried)
            decision.emit(WoundsCarried(name, command.carried))
            update_levels(decision, state.combatants[name])
        if state.round and not command.initiative:
            after = command.after and (names[names.index(name) - 1] if name != names[0] else command.after)
            join_order(decision, name, command.before, after)
    placing.put_newcomers(decision, names, command.zone)
    if command.initiative:
        roll_for_places(decision, names, placed=bool(command.before or command.after))
    _advise_on_ob(decision, state.combatants[names[0]])
    advise_on_training(decision, state.combatants[names[0]], command.sheet)


def _checked_weapon(state: State, sheet: Sheet) -> str:
    """The weapon in hand, once the sheet is found to be one that can fight."""
    if sheet.hp is None and sheet.wounds is None:
        raise NO_HIT_POINTS()
    require_characteristics(sheet)
    return known_weapon(state, sheet.weapon or DEFAULT_WEAPON).name


def require_characteristics(sheet: Sheet) -> None:
    for skill, score in (sheet.skills or {}).items():
        if isinstance(score, str) and not skills.characteristic_of(skill):
            raise ADVANCES_ON_NOTHING(skill=skill)


def _add_to_encounter(decision: Decision, command: Add) -> None:
    encounters = decision.state.encounters
    encounter = encounters.get(command.encounter.casefold(), Encounter(command.encounter))
    if command.before or command.after or command.initiative or command.first != 1:
        raise PREPARED_FOR_NO_PLACE()
    if other := encounter.member(command.name):
        raise ALREADY_PREPARED(encounter=encounter.name, name=other.name)
    if sum(len(each.members) for each in encounters.values()) >= MOST_COMBATANTS:
        raise TOO_MANY_PREPARED(most=MOST_COMBATANTS)
    prepared = Prepared(command.name, command.sheet, command.count, command.together, command.carried)
    zone = command.zone and zone_for(decision.state, encounter.name, command.zone)
    prepare(decision, encounter.name, replace(prepared, zone=zone))


def zone_for(state: State, encounter: str, name: str) -> str:
    return zones.among(zones.open_to(state, encounter), name)


def prepare(decision: Decision, encounter: str, prepared: Prepared) -> None:
    """Whatever would be refused at the table is refused now, while the GM has time."""
    _require_a_name(encounter, encounter)
    _require_a_name(prepared.name, f"{prepared.name}{prepared.count or ''}")
    _checked_weapon(decision.state, prepared.sheet)
    if prepared.together and not prepared.count:
        raise ALONE_TOGETHER()
    if prepared.carried:
        _require_readable(decision.rules, prepared.carried)
    decision.emit(CombatantPrepared(encounter, prepared))


def _sheets(decision: Decision, given: Sheet, names: Iterable[str]) -> Iterator[tuple[str, Sheet]]:
    """Each rolls its own hit points. `roll=` counts for all but those with a `roll.NAME.hp=`."""
    common = None
    for name in names:
        own = OwnedDie(name, test="hp")
        if decision.dice.given(MAIN_ROLL) and not decision.dice.given(own.slot):
            common = common or with_dice_rolled(decision, given, "")
            yield name, common
        else:
            yield name, with_dice_rolled(decision, given, name, decision.dice.slot_of(own))


def with_alias_numbered(state: State, sheet: Sheet, name: str, companions: Collection[str] = ()) -> Sheet:
    """A second Dog is Dog 2 for good. The hidden are not counted, unless they are added with this one."""
    if not sheet.alias:
        return sheet
    others = (who for who in state.combatants.values() if who.name != name and who.sheet.alias)
    taken = {who.sheet.alias for who in others if not who.sheet.hidden or who.name in companions}
    return replace(sheet, alias=numbered_on(sheet.alias, taken, LONGEST_NAME))


def with_dice_rolled(decision: Decision, sheet: Sheet, owner: str, slot: str = MAIN_ROLL) -> Sheet:
    """Nobody begins with under 1 hit point or Wound. Wounds are not rolled where `hp=` overrules them."""
    if isinstance(sheet.hp, str):
        sheet = replace(sheet, hp=max(1, amounts.rolled(decision, sheet.hp, owner, "hit points", slot)))
    if isinstance(sheet.wounds, str):
        wounds = None if sheet.hp else max(1, amounts.rolled(decision, sheet.wounds, owner, "Wounds", slot))
        sheet = replace(sheet, wounds=wounds)
    return sheet


def _require_readable(rules: Rules, carried: Carried) -> None:
    for key, text in carried.rule_state.items():
        try:
            rules.carried_state[key].read(text)
        except (KeyError, DecodeError):
            raise BAD_CARRIED() from None
    if not are_sound(carried.marks):
        raise BAD_CARRIED()


def _require_a_name(stem: str, longest: str) -> None:
    if not is_a_name(stem) or len(longest) > LONGEST_NAME:
        raise BAD_NAME(name=stem)


def _new_names(state: State, command: Add) -> list[str]:
    stem, names = command.name, command.names()
    _require_a_name(stem, names[-1])
    if len(state.combatants) + len(names) > MOST_COMBATANTS:
        raise FILE_FULL(most=MOST_COMBATANTS)
    taken = {name.casefold(): name for name in state.combatants}
    for name in names:
        if other := taken.get(name.casefold()):
            further = f"Number them on with `first={first_free(state.combatants, stem)}`."
            raise NAME_TAKEN(further if command.count else "", name=other)
    return names


def first_free(names: Iterable[str], stem: str) -> int:
    """The number after the highest that this name has been given."""
    endings = (name[len(stem) :] for name in names if name.casefold().startswith(stem.casefold()))
    return 1 + max((int(ending) for ending in endings if ending.isdecimal()), default=0)


def _advise_on_ob(decision: Decision, who: Combatant) -> None:
    weapon, sheet = in_hand(decision.state, who), who.sheet
    if sheet.ob is None or weapon.attack == "spell":
        return
    if weapon.attack != "melee" and (sheet.ranged_ob, sheet.ranged, sheet.bs) == (None, None, None):
        decision.advise(NO_RANGED_OB.say(weapon=weapon.name))
    elif not weapon.hands and (sheet.brawl_ob, sheet.brawling, sheet.ws) == (None, None, None):
        decision.advise(NO_BRAWL_OB.say())


def advise_on_training(decision: Decision, who: Combatant, given: Sheet) -> None:
    if not given.skills:
        return
    every = weapons(decision.state).values()
    found = {(given_directly(who.sheet, weapon), skills.training(given, weapon)) for weapon in every}
    for figure, skill in sorted(found):
        if figure and skill:
            decision.advise(TRAINING_OVERRULED.say(figure=figure, skill=skill))


@RULE.decides(Rename)
def rename(decision: Decision, command: Rename) -> None:
    who, new = decision.state.named(command.name), command.new
    _require_a_name(new, new)
    for other in decision.state.combatants:
        if other.casefold() == new.casefold() and other != who.name:
            raise NAME_TAKEN("Choose another name.", name=other)
    decision.emit(Renamed(who.name, new))
