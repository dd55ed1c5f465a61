"""Giving marks, stacking them and taking them away."""

from collections.abc import Callable

from msgspec.structs import asdict, replace

from core.basics import amounts
from core.basics.marks import borne, change, has_triggers, place_of
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import Combatant, State, spliced
from core.rules.conditions import health
from core.rules.marks import ends, presets
from events.amounts import MOST_DICE, Expression
from events.base import given_fields
from events.conditions.marks import Mark, MarkKeys, MarkPlaced, MarkUnstacked, PlaceMark, Preset, RemoveMark
from events.references import OwnedDie
from events.setup.combatants import Carried
from events.text import slug, suggestion

MOST_MARKS = 100  # on one combatant
_COUNTS = ("ward", "rounds", "days")

RULE = Rule("marks", "The GM's word")
NO_SUCH_MARK = RULE.message("no-such-mark", "{name} has no mark {mark:quoted}.")
TOO_MANY_MARKS = RULE.message("too-many-marks", "{name} has {most} marks, which is the most.")
NO_SOURCE = RULE.message(
    "no-source", "{mark} ends as its source falls, and has none.", "Name one with `from=`."
)
COUNT_IN_DICE = RULE.message(
    "count-in-dice", "{mark} rolls its {key}, and a prepared mark can't.", "Give `{key}=` as a number."
)


@RULE.folds(MarkPlaced)
def _placed(state: State, event: MarkPlaced) -> None:
    who, mark = state.combatants[event.name], event.mark
    names = [each.name for each in who.marks]
    who.marks = spliced(who.marks, names.index(mark.name), mark) if mark.name in names else (*who.marks, mark)
    state.has_triggers |= has_triggers(mark)


@RULE.folds(MarkUnstacked)
def _unstacked(state: State, event: MarkUnstacked) -> None:
    who = state.combatants[event.name]
    was = who.marks[place_of(who, event.mark)]
    change(who, event.mark, stacks=event.stacks, ward=-(-was.ward * event.stacks // was.stacks))


@RULE.carries
def _lasting_marks(who: Combatant, carried: Carried) -> Carried:
    """Their sources stay behind."""
    lasting = (mark for mark in who.marks if mark.lasting)
    marks = (replace(mark, uncounted=None, source="", secret_source=False, earlier=()) for mark in lasting)
    return replace(carried, marks=tuple(marks))


def as_mark(preset: Preset, **counts: int) -> Mark:
    """`counts` take the place of any dice in `ward`, `rounds` and `days`."""
    mark = replace(Mark(preset.name), **given_fields(preset.keys) | counts)
    lists = {key: tuple(dict.fromkeys(getattr(mark, key))) for key in ("immune", "until", "against", "makes")}
    return replace(mark, lasting=mark.lasting or bool(mark.days), **lists)


def _in_dice(preset: Preset) -> dict[str, str]:
    return {key: n for key, n in asdict(preset.keys).items() if key in _COUNTS and isinstance(n, str)}


def _rolled(decision: Decision, preset: Preset, owner: str, slot_of: Callable[[str], str]) -> Mark:
    secret, dice = bool(preset.keys.secret), _in_dice(preset).items()
    counts = {
        key: max(1, amounts.rolled(decision, n, owner, key, slot_of(key), secret=secret)) for key, n in dice
    }
    return as_mark(preset, **counts)


def made(decision: Decision, name: str, owner: Combatant, source: str = "") -> Mark:
    """The mark of a preset that a definition names. Any dice for its length or its ward are `owner`'s."""
    preset = presets.called(decision.state, name) or Preset(name, MarkKeys())

    def slot_of(key: str) -> str:
        return decision.dice.slot_for_a_mark(OwnedDie(owner.name, 0, key, slug(name), source))

    return replace(_rolled(decision, preset, owner.name, slot_of), source=source)


def prepared(state: State, name: str, keys: MarkKeys) -> Mark:
    preset = presets.checked(state, presets.with_preset(state, name, keys))
    for key in _in_dice(preset):
        raise COUNT_IN_DICE(mark=preset.name, key=key)
    return as_mark(preset)


def are_sound(marks: tuple[Mark, ...]) -> bool:
    """Whether marks that were typed as data could all have been given with `mark`."""
    try:
        dice = [Expression.of(mark.hp).dice * mark.up_to for mark in marks if isinstance(mark.hp, str)]
    except ValueError:
        return False
    names = {slug(mark.name) for mark in marks if presets.is_a_name(mark.name)}
    return (
        len(names) == len(marks) <= MOST_MARKS
        and max(dice, default=0) <= MOST_DICE
        and all(
            min(m.ward, m.rounds, m.days) >= 0 and 1 <= m.stacks <= m.up_to and not (m.source or m.earlier)
            for m in marks
        )
    )


def give(decision: Decision, who: Combatant, mark: Mark) -> None:
    """It adds a stack to one of the same name if it may, and otherwise takes that one's place."""
    if old := borne(who, mark.name):
        mark = _with_the_sources_of(decision.state, old, mark)
    # An open one does not stack on a secret one, since the count would give that away.
    adds_a_stack = mark.up_to > 1 and (mark.secret or not (old and old.secret))
    if old and adds_a_stack:
        stacks = min(old.stacks + 1, mark.up_to)
        mark = replace(mark, name=old.name, stacks=stacks, ward=min(old.ward + mark.ward, mark.ward * stacks))
    if old and not (adds_a_stack and old.secret == mark.secret):
        ends.end(decision, who, old, replaced=True)
    elif not old and len(who.marks) >= MOST_MARKS:
        raise TOO_MANY_MARKS(name=who.name, most=MOST_MARKS)
    decision.emit(MarkPlaced(who.name, ends.with_clock_set(decision, who, mark)))
    health.update_levels(decision, who)


def _with_the_sources_of(state: State, old: Mark, mark: Mark) -> Mark:
    """A stack from nobody keeps the source. What ends as its source falls lasts while any of them stands."""
    if not old.source:
        return mark
    if not mark.source and mark.up_to > 1:
        return replace(mark, source=old.source, secret_source=old.secret_source, earlier=old.earlier)
    if not (mark.source and "source-falls" in mark.until):
        return mark
    earlier = dict(old.earlier) | {state.combatants[old.source].serial: old.secret_source}
    return replace(mark, earlier=tuple(earlier.items()))


@RULE.decides(PlaceMark)
def place_mark(decision: Decision, command: PlaceMark) -> None:
    state = decision.state
    who, source = state.living(command.name), command.source and state.named(command.source).name
    preset, old = presets.with_preset(state, command.mark, command.keys), borne(who, command.mark)
    if old and old.up_to > 1 and not preset.keys.up_to and given_fields(command.keys).keys() <= {"secret"}:
        preset = _as_a_preset(old)  # it was given with keys of its own, which a bare line stacks on
    preset = presets.checked(state, preset)
    if "source-falls" in (command.keys.until or ()) and not source:
        raise NO_SOURCE(mark=preset.name)
    if old and not preset.keys.up_to and not (source and old.source):  # `give` must see an earlier source
        ends.end(decision, who, old, replaced=True)
    if old and old.secret and command.keys.secret is None:  # renewing it must not give it away
        preset = replace(preset, keys=replace(preset.keys, secret=True))
    if preset.keys.secret:  # it stays so, whatever a correction does to the preset or to the earlier mark
        decision.remember(keys=replace(command.keys, secret=True))
    mark = _rolled(decision, preset, who.name, lambda key: amounts.own_slot(decision, who.name, key))
    give(decision, who, replace(mark, source=source))


def _as_a_preset(mark: Mark) -> Preset:
    usual = asdict(Mark(""))
    keys = {k: v for k, v in asdict(mark).items() if k in MarkKeys.__struct_fields__ and v != usual[k]}
    return Preset(mark.name, replace(MarkKeys(**keys), ward=-(-mark.ward // mark.stacks) or None))


@RULE.decides(RemoveMark)
def remove_mark(decision: Decision, command: RemoveMark) -> None:
    who = decision.state.named(command.name)
    if not (mark := borne(who, command.mark)):
        advice = suggestion(command.mark, (each.name for each in who.marks))
        raise NO_SUCH_MARK(advice, name=who.name, mark=command.mark)
    if command.stacks and command.stacks < mark.stacks:
        decision.emit(MarkUnstacked(who.name, mark.name, mark.secret, mark.stacks - command.stacks))
    else:
        ends.end(decision, who, mark)
    health.update_levels(decision, who)
