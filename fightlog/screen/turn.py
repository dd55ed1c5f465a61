"""What one combatant may do now, laid out for the turn panel. Every answer is the rules' own."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from msgspec import Struct
from msgspec.structs import replace

from core.basics.field.position import are_apart
from core.basics.field.remembering import unchanging
from core.basics.field.ways import links_at
from core.basics.options import in_party
from core.basics.weapons import ability_called
from core.engine.book import Rulebook
from core.engine.rule import PossibleAction
from core.engine.state import Combatant, State
from core.queries.actions import (
    Defences,
    Help,
    as_placed,
    attacks_left,
    defences,
    helpers,
    may_attack,
    possible_actions,
)
from core.rules.actions.acting import PACE_COSTS
from core.rules.turns.initiative import takes_turns
from events.combat.activity import Move
from events.combat.attacks import Attack
from events.combat.checks import Check, Orient
from events.combat.defence import Parry
from events.references import first_named
from fightlog.language.forms.fields import values_of
from fightlog.language.forms.model import Value
from fightlog.language.grammar import grammar_of
from fightlog.language.guidance.usage import own_arguments
from fightlog.language.naming.names import like
from fightlog.screen.abilities import AbilityChoice, abilities_of
from fightlog.screen.sides import foes_of, stands
from projections.board.rows import mob_of


class Target(Struct, frozen=True, omit_defaults=True):
    name: str
    values: dict[str, Value]  # of the attack, with whatever it needs to be possible
    is_foe: bool
    stands: bool
    defences: Defences
    help: Help = Help()
    # What the field gives unasked.
    flank: bool = False
    cover: int = 0
    meets_shield: bool = False
    may_charge: bool = False  # in place of the pace that gets the attacker there


class Way(Struct, frozen=True):
    zone: str
    pace: str
    cost: int
    why_not: str


class Means(Struct, frozen=True):
    """A weapon or spell, and whom it could attack: standing foes first, and of those the nearest."""

    weapon: str
    targets: list[Target]


class Option(Struct, frozen=True, omit_defaults=True):
    verb: str
    values: dict[str, Value]
    is_whole: bool  # it has nothing to fill in
    cost: int = 0
    why_not: str = ""
    is_aimed: bool = False  # at a foe, so that the target on the screen is the one for it too
    is_an_attack: bool = False  # so it takes all that the attack form has
    is_anyones: bool = False  # it needs no turn, so whoever is chosen on the board can do it
    rolls: bool = False
    at: dict[str, dict[str, Value]] = {}  # its values for each to whom it can be done
    barred: dict[str, str] = {}  # why not, for the others


class Mob(Struct, frozen=True):
    """Those of one kind whose turns follow one another, from the active one on."""

    name: str
    count: int
    actor: str  # the group, as it is typed
    foes: list[tuple[str, str]]  # the sides that it could spread its attacks over: as typed, and as shown


class Turn(Struct, frozen=True):
    actor: str
    attacks: list[Means]
    why_not: str  # it can't attack
    parry_limit: int
    options: list[Option]  # one for each other verb
    to_finish: list[str]
    reminders: list[str]
    mob: Mob | None
    abilities: list[AbilityChoice]
    ammo: int | None
    ways: list[Way]  # to each other zone
    out_of_reach: dict[str, str]  # why, for each whom nothing of its own can get at
    attacks_left: int  # of several that it has begun to make


def turn_of(rulebook: Rulebook, state: State, name: str) -> Turn:
    who = state.named(name)
    possible = possible_actions(rulebook, state, name, in_play=True)
    by_verb = {verb: list(some) for verb, some in groupby(possible, lambda each: each.command.verb())}
    attacks = by_verb.pop(Attack.verb(), [])
    foes = foes_of(state, who)
    with unchanging(state):
        means = list(_means(rulebook, state, who, attacks, foes))
    refusal = next((each.why_not for each in attacks if each.why_not), None)
    why_not = refusal.reason.text if refusal else "There is nobody to attack."
    finishing = (each.command for each in by_verb.get("finish", ()) if not each.why_not)
    return Turn(
        name,
        means,
        "" if means else why_not,
        next((each.limit for each in by_verb.get(Parry.verb(), ()) if not each.why_not), 0),
        [_option(state, some, foes) for some in by_verb.values()],
        [target for each in finishing if (target := first_named(each)) in foes],
        [f"{mark.name}: {mark.remind}" for mark in who.marks if mark.remind],
        _mob(state, who, foes),
        abilities_of(rulebook, state, who),
        who.sheet.ammo,
        list(_ways(state, by_verb.get(Move.verb(), ()))),
        _out_of_reach(state, who, attacks) if who.zone else {},
        attacks_left(state, who) if means else 0,
    )


def _ways(state: State, moves: Iterable[PossibleAction]) -> Iterator[Way]:
    paces = {cost.of(state): pace for pace, cost in PACE_COSTS.items()}
    for command, why_not, cost, _ in moves:
        if isinstance(command, Move) and command.to:
            reason = why_not.reason.text if why_not else ""
            yield Way(command.to, "" if why_not else paces[cost], cost, reason)


def _out_of_reach(state: State, who: Combatant, attacks: Sequence[PossibleAction]) -> dict[str, str]:
    reached = {first_named(each.command) for each in attacks if not each.why_not}
    return {
        name: each.why_not.reason.text
        for each in reversed(attacks)
        if each.why_not
        and (name := first_named(each.command)) not in reached
        and are_apart(who, state.combatants[name])
    }


def _means(
    rulebook: Rulebook, state: State, who: Combatant, attacks: Sequence[PossibleAction], foes: set[str]
) -> Iterator[Means]:
    """One that is for an area is left to the list of abilities."""
    allowed = (each.command for each in attacks if not each.why_not)
    aimed = [each for each in allowed if isinstance(each, Attack) and not state.combatants[each.target].left]
    for name, some in groupby(aimed, lambda each: each.ability or each.weapon or who.weapon):
        alike = sorted(some, key=lambda each: links_at(state, each.pace))
        if alike[0].ability and (ability := ability_called(state, name)) and ability.area:
            continue
        by_zone = {state.combatants[each.target].zone: each for each in alike if each.pace}
        charges = {
            z
            for z, each in by_zone.items()
            if may_attack(rulebook, state, replace(each, pace=None, charge=True))
        }
        targets = [_target(rulebook, state, each, foes, charges) for each in alike]
        # False sorts before True.
        targets.sort(key=lambda each: (not each.is_foe, not each.stands, _is_hidden(state, each.name)))
        yield Means(name, targets)


def _is_hidden(state: State, name: str) -> bool:
    return bool(state.combatants[name].sheet.hidden)


def _target(rulebook: Rulebook, state: State, attack: Attack, foes: set[str], charges: set[str]) -> Target:
    """`charges` are the zones that a charge would reach."""
    target, is_foe = state.combatants[attack.target], attack.target in foes
    others = (who for name, who in state.combatants.items() if is_foe and name in foes and who is not target)
    allies = (who for who in others if not are_apart(who, target))
    placed = as_placed(rulebook, state, attack)
    return Target(
        target.name,
        values_of(attack),
        is_foe,
        stands(target),
        defences(rulebook, state, attack),
        helpers(rulebook, state, attack, allies),
        bool(placed.flank),
        placed.cover or 0,
        placed.shield,
        target.zone in charges,
    )


def _option(state: State, ways: Sequence[PossibleAction], foes: set[str]) -> Option:
    """Its form begins with the likeliest way: one that is possible, for a friend or at a standing foe."""

    def unlikeliness(way: PossibleAction) -> tuple[bool, int]:
        if not (other := state.combatants.get(first_named(way.command))):
            return bool(way.why_not), 0
        if way.command.is_for_a_friend:
            return bool(way.why_not), 2 if other.name in foes else other.hp >= other.figures.max_hp
        return bool(way.why_not), not (other.name in foes and stands(other))

    command, why_not, cost, _ = min(ways, key=unlikeliness)
    grammar = grammar_of(type(command))
    prose = {each.key for each in grammar.positionals if each.syntax.kind == "text"}  # only an example
    values = {key: value for key, value in values_of(command).items() if key not in prose}
    named = [(name, way) for way in ways[::-1] if not why_not and (name := first_named(way.command))]
    at = {name: values_of(way.command) for name, way in named if not way.why_not}
    return Option(
        grammar.verb,
        values,
        not own_arguments(grammar),
        cost,
        why_not.reason.text if why_not else "",
        "target" in values and not command.is_for_a_friend,
        isinstance(command, Attack),
        isinstance(command, Check | Orient),
        "mod" in grammar.arguments,
        at,
        {name: way.why_not.reason.text for name, way in named if way.why_not and name not in at},
    )


def _mob(state: State, who: Combatant, foes: set[str]) -> Mob | None:
    stem = mob_of(who.name)
    if not stem or who.name != state.active or who.name not in state.order or in_party(state, who):
        return None
    to_come = (state.combatants[name] for name in state.order[state.place :])
    present = filter(takes_turns, to_come)
    alike = takewhile(lambda each: (mob_of(each.name), each.sheet.side) == (stem, who.sheet.side), present)
    names = {each.name for each in alike if stands(each)}
    if len(names) < 2:
        return None
    kin = [
        name
        for name, each in state.combatants.items()
        if (mob_of(name), each.sheet.side) == (stem, who.sheet.side)
    ]
    actor = f"{stem}*" if set(like(f"{stem}*", state.combatants)) == set(kin) else ",".join(kin)
    return Mob(stem, len(names), actor, _sides(state, foes))


def _sides(state: State, foes: set[str]) -> list[tuple[str, str]]:
    """The party's first. Where a side's name would be taken for a combatant's, its members are listed."""
    standing = [who for name, who in state.combatants.items() if name in foes and stands(who)]
    standing.sort(key=lambda who: not in_party(state, who))
    sides: dict[str, list[str]] = {}
    for who in standing:
        sides.setdefault(who.sheet.side or "", []).append(who.name)
    return [
        (side, side)
        if side and not like(f"{side}*", state.combatants)
        else (",".join(names), "their foes" if names[1:] else names[0])
        for side, names in sides.items()
    ]
