"""Marks: named conditions. What they add to sums is in `core.basics.marks`; all else is here."""

from msgspec.structs import asdict, replace

from core import presets
from core.basics import amounts
from core.basics import marks as terms
from core.basics.blow import Blow, Outcome
from core.basics.weapons import known_weapon
from core.engine.decision import Decision
from core.engine.dice import Dice
from core.engine.rule import Rule
from core.engine.state import Combatant, State, spliced
from core.hooks import (
    ACTIVATION_BEGINS,
    ACTIVATION_ENDS,
    EFFECT_ARRIVES,
    FIGHTING_STOPS,
    HIT,
    HIT_POINTS_LOST,
    REST,
    TARGET_MEETS_BLOW,
)
from core.rules.conditions import health, penalties
from events.amounts import Amount, Expression, is_loss
from events.base import given_fields
from events.combat.turns import FightEnded
from events.conditions.marks import (
    WEAPON_KINDS,
    DefinePreset,
    EffectSkipped,
    Immunity,
    Mark,
    MarkActed,
    MarkCounted,
    MarkEnded,
    MarkKeys,
    MarkPlaced,
    PlaceMark,
    Preset,
    PresetDefined,
    Reminded,
    RemoveMark,
    WardStruck,
)
from events.conditions.recovery import Rest
from events.references import OwnedDie
from events.setup.combatants import Carried
from events.text import slug, suggestion

MOST_MARKS = 100  # on one combatant
_FIGURES = ("rolls", "ob", "db", "damage", "hp", "ward", "immune")
_COUNTS = ("ward", "rounds", "days")

RULE = Rule("marks", "The GM's word")
BAD_MARK_NAME = RULE.message("bad-mark-name", "{mark:quoted} can't be a mark's name.", "Use a word.")
NO_SUCH_MARK = RULE.message("no-such-mark", "{name} has no mark {mark:quoted}.")
TOO_MANY_MARKS = RULE.message("too-many-marks", "{name} has {most} marks, which is the most.")
WITH_NOTHING = RULE.message(
    "with-limits-nothing", "`with=` limits `ob=` and `damage=`, and neither is given.", "Leave it out."
)
RULE.term("mark", "{note}", "A mark adds its figure for as long as it lasts.")
RULE.term(terms.SECRET_TERM, "{note}", "A secret mark adds its figure, and the players are not shown it.")
RULE.records(MarkActed, EffectSkipped, Reminded)


def _place_of(who: Combatant, name: str) -> int:
    return [mark.name for mark in who.marks].index(name)


def _change(who: Combatant, name: str, **counts: int) -> None:
    place = _place_of(who, name)
    who.marks = spliced(who.marks, place, replace(who.marks[place], **counts))


@RULE.folds(PresetDefined)
def _defined(state: State, event: PresetDefined) -> None:
    state.presets = state.presets | {slug(event.preset.name): event.preset}


@RULE.folds(MarkPlaced)
def _placed(state: State, event: MarkPlaced) -> None:
    state.combatants[event.name].marks += (event.mark,)


@RULE.folds(MarkCounted)
def _counted(state: State, event: MarkCounted) -> None:
    _change(state.combatants[event.name], event.mark, rounds=event.rounds, days=event.days)


@RULE.folds(WardStruck)
def _struck(state: State, event: WardStruck) -> None:
    _change(state.combatants[event.name], event.mark, ward=event.left)


@RULE.folds(MarkEnded)
def _ended(state: State, event: MarkEnded) -> None:
    who = state.combatants[event.name]
    who.marks = spliced(who.marks, _place_of(who, event.mark))
    who.traits = tuple(name for name in who.traits if name != event.mark)


@RULE.carries
def _lasting_marks(who: Combatant, carried: Carried) -> Carried:
    return replace(carried, marks=tuple(replace(mark, uncounted=None) for mark in who.marks if mark.lasting))


# Giving and taking away.


def _is_a_name(name: str) -> bool:
    """It is also the name of the mark's dice, where a number would stand for an injury."""
    return any(map(str.isalpha, name))


def _check(state: State, name: str, keys: MarkKeys) -> None:
    if not _is_a_name(name):
        raise BAD_MARK_NAME(mark=name)
    if keys.weapon and keys.ob is None and keys.damage is None:
        raise WITH_NOTHING()
    if keys.weapon and keys.weapon not in WEAPON_KINDS:
        known_weapon(state, keys.weapon)


def with_preset(state: State, name: str, keys: MarkKeys) -> Preset:
    """Ours stand aside for a line with figures of its own, so that any common word can name a new mark."""
    preset = state.presets.get(slug(name))
    if not preset and given_fields(keys).keys().isdisjoint(_FIGURES):
        preset = presets.built_in().get(slug(name))
    if not preset:
        return Preset(name, keys)
    has_length = keys.rounds or keys.days or keys.lasting
    base = replace(preset.keys, rounds=None, days=None) if has_length else preset.keys
    return Preset(preset.name, replace(base, **given_fields(keys)))


def as_mark(preset: Preset, **counts: int) -> Mark:
    """`counts` take the place of any dice in `ward`, `rounds` and `days`."""
    mark = replace(Mark(preset.name), **given_fields(preset.keys) | counts)
    return replace(mark, lasting=mark.lasting or bool(mark.days), immune=tuple(dict.fromkeys(mark.immune)))


def are_sound(marks: tuple[Mark, ...]) -> bool:
    """Whether marks that were typed as data could all have been given with `mark`."""
    try:
        for dice in (mark.hp for mark in marks if isinstance(mark.hp, str)):
            Expression.of(dice)
    except ValueError:
        return False
    names = {slug(mark.name) for mark in marks if _is_a_name(mark.name)}
    return len(names) == len(marks) <= MOST_MARKS and all(min(m.ward, m.rounds, m.days) >= 0 for m in marks)


def borne(who: Combatant, name: str) -> Mark | None:
    return next((mark for mark in who.marks if slug(mark.name) == slug(name)), None)


def _end(decision: Decision, who: Combatant, mark: Mark, *, replaced: bool = False) -> None:
    decision.emit(MarkEnded(who.name, mark.name, mark.secret, replaced))


@RULE.decides(DefinePreset, "Set-up and turns")
def define_preset(decision: Decision, command: DefinePreset) -> None:
    _check(decision.state, command.mark, command.keys)
    decision.emit(PresetDefined(Preset(command.mark, command.keys)))


@RULE.decides(PlaceMark)
def place_mark(decision: Decision, command: PlaceMark) -> None:
    state = decision.state
    who, preset = state.living(command.name), with_preset(state, command.mark, command.keys)
    _check(state, preset.name, preset.keys)
    if old := borne(who, preset.name):
        _end(decision, who, old, replaced=True)
        if old.secret and command.keys.secret is None:  # renewing it must not give it away
            preset = replace(preset, keys=replace(preset.keys, secret=True))
    if preset.keys.secret:  # it stays so, whatever a correction does to the preset or to the earlier mark
        decision.remember(keys=replace(command.keys, secret=True))
    if len(who.marks) >= MOST_MARKS:
        raise TOO_MANY_MARKS(name=who.name, most=MOST_MARKS)
    counts: dict[str, Amount] = {key: n for key, n in asdict(preset.keys).items() if key in _COUNTS and n}
    mark = as_mark(preset, **{key: _count(decision, who, preset, key, n) for key, n in counts.items()})
    if mark.rounds and penalties.is_under_way(decision, who):
        mark = replace(mark, uncounted=(state.fight, state.round))
    decision.emit(MarkPlaced(who.name, mark))
    health.update_levels(decision, who)


def _count(decision: Decision, who: Combatant, preset: Preset, key: str, amount: Amount) -> int:
    if isinstance(amount, int):
        return amount
    slot, secret = amounts.own_slot(decision, who.name, key), bool(preset.keys.secret)
    return max(1, amounts.rolled(decision, amount, who.name, key, slot, secret=secret))


@RULE.decides(RemoveMark)
def remove_mark(decision: Decision, command: RemoveMark) -> None:
    who = decision.state.named(command.name)
    if not (mark := borne(who, command.mark)):
        advice = suggestion(command.mark, (each.name for each in who.marks))
        raise NO_SUCH_MARK(advice, name=who.name, mark=command.mark)
    _end(decision, who, mark)
    health.update_levels(decision, who)


# Running out.


def _count_down(decision: Decision, who: Combatant, *, rounds: int = 0, days: int = 0) -> None:
    now, marks = (decision.state.fight, decision.state.round), who.marks
    for mark in marks:
        counts_rounds, counts_days = rounds and mark.rounds and mark.uncounted != now, days and mark.days
        if (counts_rounds and mark.rounds <= rounds) or (counts_days and mark.days <= days):
            _end(decision, who, mark)
        elif counts_rounds or counts_days:
            left = mark.rounds and mark.rounds - rounds, mark.days and mark.days - days
            decision.emit(MarkCounted(who.name, mark.name, mark.secret, *left))
    if len(who.marks) < len(marks):
        health.update_levels(decision, who)


@RULE.on(ACTIVATION_ENDS, order=30)
def _count_a_round(decision: Decision, who: Combatant) -> None:
    if who.marks:
        _count_down(decision, who, rounds=1)


@RULE.on(REST, order=27)
def _count_the_days(decision: Decision, who: Combatant, rest: Rest) -> None:
    _count_down(decision, who, days=rest.days)


@RULE.on(FIGHTING_STOPS, order=45)  # before health is judged, at 50
def _end_passing_marks(decision: Decision, who: Combatant) -> None:
    for mark in who.marks:
        if not mark.lasting:
            _end(decision, who, mark)


@RULE.after(FightEnded, order=150)
def _end_those_of_the_dead(decision: Decision, event: FightEnded) -> None:
    for who in decision.state.combatants.values():
        _end_passing_marks(decision, who)


# What they do.


@RULE.on(ACTIVATION_BEGINS, order=7)  # before stun, at 10: a troll that comes round is not asked to wake
def _give_or_take_hit_points(decision: Decision, who: Combatant) -> None:
    for mark in who.marks:
        if not (mark.hp and who.alive and (is_loss(mark.hp) or who.hp < who.figures.max_hp)):
            continue
        if not borne(who, mark.name):  # an earlier mark's harm has used up its ward
            continue
        slot = decision.dice.slot_of(OwnedDie(who.name, test=slug(mark.name)))
        change = amounts.rolled(decision, mark.hp, who.name, mark.name, slot, secret=mark.secret)
        decision.emit(MarkActed(who.name, mark.name, mark.secret, change))
        if change > 0:
            health.restore(decision, who, change)
        health.hurt(decision, who, -change)


@RULE.on(ACTIVATION_BEGINS, order=30)
def _remind(decision: Decision, who: Combatant) -> None:
    for mark in who.marks:
        if mark.remind and who.alive and not who.collapsed:
            decision.emit(Reminded(who.name, mark.name, mark.secret, mark.remind))


@RULE.on(HIT_POINTS_LOST, order=10)
def _wards_first(decision: Decision, who: Combatant, amount: int) -> int:
    for mark in who.marks:
        if taken := min(mark.ward, amount):
            decision.emit(WardStruck(who.name, mark.name, mark.secret, taken, mark.ward - taken))
            amount -= taken
            if taken == mark.ward:
                _end(decision, who, mark)
                health.update_levels(decision, who)
    return amount


def _skipping(who: Combatant, effect: Immunity) -> EffectSkipped | None:
    """A secret mark is named last, since the players are told nothing of it."""
    if not (who.marks and (immune := [each for each in who.marks if effect in each.immune])):
        return None
    mark = min(immune, key=lambda each: each.secret)
    return EffectSkipped(who.name, mark.name, mark.secret, effect)


@RULE.on(EFFECT_ARRIVES, order=10)
def _skip_if_immune(decision: Decision, who: Combatant, effect: Immunity) -> bool:
    if (skipped := _skipping(who, effect)) and skipped not in decision.events:
        decision.emit(skipped)
    return skipped is not None


@RULE.on(TARGET_MEETS_BLOW, order=10)
def _add_damage(state: State, blow: Blow) -> None:
    if blow.attacker.marks:
        blow.damage_terms += terms.on_damage(blow.attacker, blow.weapon)
    if blow.target.marks:
        blow.takes_effects = not _skipping(blow.target, "criticals")
        blow.ward = _ward_left(state, blow.target)


def _ward_left(state: State, who: Combatant) -> int:
    """Under simultaneous initiative, the blows that have yet to land meet it first."""
    ward = sum(mark.ward for mark in who.marks)
    for harm in state.deferred if ward else ():
        if harm.target == who.name:
            ward -= harm.damage + sum(effects.hits for effects in harm.effects)
    return max(0, ward)


@RULE.on(HIT, order=60)  # once other rules have made what they will of the hit
def _skip_criticals(state: State, dice: Dice, blow: Blow, hit: Outcome) -> Outcome:
    if (hit.criticals or blow.command.effect) and (skipped := _skipping(blow.target, "criticals")):
        return replace(hit, criticals=(), aftermath=(*hit.aftermath, skipped))
    return hit
