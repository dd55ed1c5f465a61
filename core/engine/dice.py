"""Where faces come from: the table first, then what was rolled before, then the engine."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from core.engine.messages import NOT_A_FACE, ROLL_AND_TOTAL, TOO_FEW_FACES, TOO_MANY_FACES, UNUSED_DIE
from core.engine.options import Number, by_the_options
from core.engine.state import State
from events.base import Command, Event
from events.dice import ENGINE_ROLLS, Faces, Roll
from events.errors import Refusal
from events.references import OwnedDie, fields_marked, names_in
from events.syntax import Syntax
from events.text import a_few, suggestion

C = TypeVar("C", bound=Command)

MAIN_ROLL = "roll"  # the slot, and the field that holds its faces
# The ranges are narrow, so that the odds can follow every chain that matters.
OPEN_HIGH = Number(
    "open-high", 96, "a face from this up adds another roll; the highest value is never", 91, 101
)
OPEN_LOW = Number("open-low", 5, "a first face up to this subtracts another roll; 0 is never", 0, 10)
Opens = tuple[int, int]  # the two of them

# Which dice are asked of the table and not rolled: none, a critical's, or also those that have no key.
Ask = bool | Literal["every die"]


class MissingDie(Refusal):
    """A die is needed that the table has not given. `faces` are those of its slot so far."""

    events: tuple[Event, ...] = ()  # what the command had come to by then
    state: State | None = None  # after those events
    command: Command = Command()  # with what the rules had filled in

    def __init__(
        self,
        slot: str,
        faces: Faces,
        purpose: str,
        *,
        continuing: bool = False,
        sides: int = 100,
        is_critical: bool = False,
    ) -> None:
        """`continuing` is for an open-ended chain that is unfinished."""
        typed = ",".join(map(str, faces))
        unfinished = (
            f"{typed} is open-ended, so the roll for {purpose} is unfinished.\n"
            f"Roll again and give both, as in {typed},41, or type {typed},? for the engine to roll."
        )
        super().__init__(unfinished if continuing else f"A d{sides} is needed for {purpose}.")
        self.slot = slot
        self.faces = faces
        self.purpose = purpose
        self.continuing = continuing
        self.sides = sides
        self.is_critical = is_critical


def engine_face(seed: str, draw: int, sides: int) -> int:
    """A hash, because no Python release can change one, as it might change `random`."""
    return int.from_bytes(sha256(f"{seed}:{draw}".encode()).digest()) % sides + 1


@by_the_options
def opens_at(state: State) -> Opens:
    return OPEN_HIGH.of(state), OPEN_LOW.of(state)


def _chain(another: Callable[[int], int], opens: Opens, stop_at: int) -> Faces:
    """The faces of an open-ended roll. `another` gives the next face of a die with so many sides."""
    first, (high, low) = another(100), opens
    if low < first < high or first <= stop_at:
        return (first,)
    faces: Faces = (first, another(100))
    while faces[-1] >= high:
        faces += (another(100),)
    return faces


def value_of(roll: Roll) -> int:
    """What an open-ended roll comes to."""
    if roll.total is not None:
        return roll.total
    if len(roll.faces) == 1:
        return roll.faces[0]
    first, *extra = roll.faces
    return first - sum(extra) if first <= OPEN_LOW.high else first + sum(extra)


@cache
def _face_fields(command: type[Command]) -> tuple[str, ...]:
    """The fields that hold typed faces, such as `roll` and `crit`. A field's name is also its dice's slot."""
    return tuple(name for name, syntax in fields_marked(command, Syntax).items() if syntax.holds_faces)


@cache
def _total_fields(command: type[Command]) -> tuple[str, ...]:
    return tuple(name for name, syntax in fields_marked(command, Syntax).items() if syntax.is_total)


def main_roll_fields(command: type[Command]) -> tuple[str, ...]:
    """The ways to type the main roll, of which a command may use only one."""
    return MAIN_ROLL, *_total_fields(command)


def typed_total(command: Command) -> int | None:
    """The sum that was typed in place of the main roll's faces."""
    return next((getattr(command, name) for name in _total_fields(type(command))), None)


def typed_dice(command: Command) -> dict[str, Faces]:
    """The faces on a command, by slot."""
    own = {name: faces for name in _face_fields(type(command)) if (faces := getattr(command, name))}
    return command.rolls | own


def with_die(command: C, slot: str, faces: Faces) -> C:
    if slot in _face_fields(type(command)):
        return replace(command, **{slot: faces})
    others = {key: given for key, given in command.rolls.items() if key.casefold() != slot.casefold()}
    return replace(command, rolls=others | {slot: faces})


def without_dice(command: C) -> C:
    """The command with every die left to the engine. `dodge=77` becomes a plain `dodge`."""
    blank: dict[str, Any] = {name: () for name in _face_fields(type(command)) if getattr(command, name)}
    return replace(command, rolls={}, **blank, **dict.fromkeys(_total_fields(type(command))))


def spelled_out(command: C, dice: Iterable[Roll]) -> C:
    """The command with just these dice typed on it, so that nothing is left to the engine."""
    command = without_dice(command)
    for roll in dice:
        slot = roll.die.slot if roll.die and not roll.die.mark else roll.slot
        command = with_die(command, slot, roll.faces)
        if roll.total is not None:
            command = replace(command, total=roll.total)
    return command


def may_claim(roll: Roll, named: Collection[str]) -> bool:
    """Whether a roll holds on to the shorthand that it was typed under, in a command that names these."""
    return bool(roll.die and roll.slot != roll.die.slot and (roll.die.owner in named or not named))


def what_was_meant(slot: str, rolled: Sequence[str]) -> str:
    """Advice for a die that was typed in vain. Somebody else's is never offered in its place."""
    owner, dot, _ = slot.casefold().partition(".")
    own = [each for each in rolled if not dot or each.casefold().startswith(owner + dot)]
    return suggestion(slot, own) or (f"Its dice are {a_few(rolled)}." if rolled else "")


class Dice:
    """The dice of one decision."""

    def __init__(
        self,
        command: Command,
        seed: str,
        draws: int = 0,
        *,
        recorded: Iterable[Roll] = (),
        ask: Ask = False,
        correcting: bool = False,
        lenient: bool = False,
        settled: Collection[str] = (),
    ) -> None:
        """`recorded` are the dice that this step had before a correction, which are used again.

        With `ask`, a critical's face that nobody gave raises MissingDie, and is not rolled. With `lenient`,
        typed dice need not fit: an unfinished chain is rolled on, and faces left over are not refused.
        `settled` names the slots for which that holds in any case.
        """
        self.draws = draws
        self.used: list[Roll] = []
        # Once the engine has rolled, typed dice that don't fit may be passed over. If they were refused only
        # after a miss, say, the line could be tried again until it hit.
        self.has_rolled = False
        self._command = command
        self.filled_in = command  # by the decision so far, as with its actor
        self._typed = {slot.casefold(): faces for slot, faces in typed_dice(command).items()}
        self._seed = seed
        self._recorded = tuple(recorded)
        self._ask = ask
        self._correcting = correcting
        self._lenient = lenient
        self._settled = {slot.casefold() for slot in settled}
        self._owners: dict[str, OwnedDie] = {}
        self._spare: set[str] = set()
        self._victim = ""
        # Most decisions have nothing to reconcile, and can take each face straight from the engine.
        self._all_drawn = not (self._typed or self._recorded or ask) and typed_total(command) is None

    def draw(self, sides: int) -> int:
        """The engine's next face."""
        self.draws += 1
        return engine_face(self._seed, self.draws, sides)

    def engine_face(self, roll: Roll, place: int) -> int:
        """For a place in a roll that has no face yet."""
        return self.draw(roll.sides)

    def _drawn(self, slot: str, faces: Faces, sides: int) -> Roll:
        self.used.append(roll := Roll(slot, faces, 0, sides, None, self._correcting, self._owners.get(slot)))
        return roll

    def given(self, slot: str) -> bool:
        return slot.casefold() in self._typed

    def slot_of(self, die: OwnedDie, shorthand: str = "") -> str:
        """The slot in which to roll somebody's own die.

        A shorthand, such as `roll` for a rest's first recovery roll, serves the first die that asks for it,
        and stays with that die through corrections.
        """
        is_short = shorthand and not self.given(die.slot)
        slot = (is_short and self._shorthand_for(die, shorthand)) or die.slot
        self._owners[slot] = die
        return slot

    def _shorthand_for(self, die: OwnedDie, wanted: str) -> str:
        named = names_in(self._command)
        claims = [roll for roll in self._recorded if may_claim(roll, named)]
        for roll in claims:
            if roll.die == die and not roll.awaits:
                return roll.slot
        return "" if any(roll.slot.casefold() == wanted for roll in (*self.used, *claims)) else wanted

    def slot_for_a_mark(self, die: OwnedDie, source: str = "", tests: Iterable[str] = ()) -> str:
        """For a die that a mark calls for: the fullest name that it is typed under, or else the shortest.

        `tests` are other spellings of its test. A typed roll stays with the die that it was first taken for,
        whichever others come or go.
        """
        short, source = f"{die.owner}.{die.test}", source or die.source
        claims = (roll for roll in self._recorded if roll.typed and ENGINE_ROLLS not in roll.faces)
        taken = {roll.slot.casefold() for roll in (*self.used, *claims) if roll.die != die}
        endings = (die.slot.removeprefix(short), *((f".{source}",) if source else ()), f".{die.mark}", "")
        names = (f"{die.owner}.{test}{ending}" for ending in endings for test in (die.test, *tests))
        free = [name for name in names if name.casefold() not in taken]
        slot = next(filter(self.given, free), short if short in free else die.slot)
        self._owners[slot] = die
        return slot

    @contextmanager
    def against(self, victim: str) -> Iterator[None]:
        """In the block, a die such as `crit` is the victim's own, and stays with it through corrections."""
        self._victim = victim
        try:
            yield
        finally:
            self._victim = ""

    def _victims_own(self, shared: str) -> str:
        """Faces that are typed for no victim in particular count for each who has none of its own."""
        slot = self.slot_of(OwnedDie(self._victim, test=shared))
        if self.given(shared):
            self._typed.setdefault(slot.casefold(), self._typed[shared])
            self.may_go_unused(shared)
        return slot

    def may_go_unused(self, slot: str) -> None:
        """It was typed in case it was needed, and is no slip."""
        self._spare.add(slot.casefold())

    def stay_in_round(self, number: int) -> None:
        """The saves rolled so far belong to a round that has ended, though the command begins the next."""
        self.used[:] = [replace(roll, round=number) if roll.is_a_save else roll for roll in self.used]

    def _need_not_fit(self, slot: str) -> bool:
        return self._lenient or slot.casefold() in self._settled

    def _is_asked_for(self, slot: str) -> bool:
        """One that has a key was left blank on purpose, as was initiative. A mark's is automatic."""
        command, die = type(self._command), self._owners.get(slot)
        is_blank = command.rolls_for_each or slot in _face_fields(command) or (die and die.mark)
        return self._ask == "every die" and not is_blank

    def open_ended(self, slot: str, purpose: str, opens: Opens, stop_at: int = 0) -> Roll:
        """A first face at or under `stop_at` ends the chain, as a fumble does."""
        if self._all_drawn:
            return self._drawn(slot, _chain(self.draw, opens, stop_at), 100)
        total = typed_total(self._command) if slot == MAIN_ROLL else None
        if total is not None:
            if self.given(slot):
                raise ROLL_AND_TOTAL()
            self.used.append(Roll(slot, total=total))
            return self.used[-1]
        source = _FaceSource(self, slot, 100, purpose, asked=self._is_asked_for(slot))
        first = _chain(lambda sides: source.another(in_a_chain=True), opens, stop_at)[0]
        return source.finish(surplus_allowed=first <= stop_at)

    def plain(
        self, slot: str, purpose: str, sides: int, count: int = 1, *, surplus_allowed: bool = False
    ) -> Faces:
        if self._victim and "." not in slot:
            slot = self._victims_own(slot)
        if self._all_drawn:
            return self._drawn(slot, tuple(map(self.draw, (sides,) * count)), sides).faces
        is_critical = sides == 100
        asked = bool(self._ask and is_critical) or self._is_asked_for(slot)
        source = _FaceSource(self, slot, sides, purpose, asked=asked, is_critical=is_critical)
        for _ in range(count):
            source.another()
        return source.finish(surplus_allowed).faces

    def thrown(self, slot: str, purpose: str, sides: int, count: int) -> Faces:
        """The dice of an amount, which nobody is asked for. Too few faces may be meant as their sum."""
        if self._all_drawn:
            return self.plain(slot, purpose, sides, count)
        typed = self._typed.get(slot.casefold(), ())
        is_short = 0 < len(typed) < count and ENGINE_ROLLS not in typed
        if is_short and not (self.has_rolled or self._need_not_fit(slot)):
            raise TOO_FEW_FACES(count=count, label=purpose)
        source = _FaceSource(self, slot, sides, purpose, asked=False)
        for _ in range(count):
            source.another()
        return source.finish(surplus_allowed=False).faces

    def refuse_unused(self) -> None:
        """A mistyped slot must not pass in silence while the engine rolls in its place."""
        if not self._typed or self.has_rolled:
            return
        slots = [roll.slot for roll in self.used]
        used = {slot.casefold() for slot in slots} | self._spare
        main = (MAIN_ROLL,) if self.given(MAIN_ROLL) and not self._command.keeps_spare_roll else ()
        for slot in (*self._command.rolls, *main):
            if slot.casefold() not in used and not self._need_not_fit(slot):
                raise UNUSED_DIE(what_was_meant(slot, slots), slot=slot)


class _FaceSource:
    """The faces of one slot, handed out one at a time."""

    def __init__(
        self, dice: Dice, slot: str, sides: int, purpose: str, *, asked: bool, is_critical: bool = False
    ) -> None:
        self._asked = asked
        self._is_critical = is_critical
        self._dice = dice
        self._slot = slot
        self._sides = sides
        self._purpose = purpose
        given = dice._typed.get(slot.casefold(), ())
        if dice.has_rolled:
            given = tuple(face if face <= sides else ENGINE_ROLLS for face in given)
        self._left_to_engine = ENGINE_ROLLS in given
        self._typed = given[: given.index(ENGINE_ROLLS)] if self._left_to_engine else given
        self._blank = Roll(slot, sides=sides, die=dice._owners.get(slot))
        self._late = False
        self._faces: Faces = ()

    def another(self, *, in_a_chain: bool = False) -> int:
        place = len(self._faces)
        face = (
            self._typed[place]
            if place < len(self._typed)
            else self._recorded(place) or self._draw(continuing=in_a_chain and place > 0)
        )
        if face > self._sides:
            raise NOT_A_FACE(face=face, sides=self._sides, label=self._purpose)
        self._faces += (face,)
        return face

    def _recorded(self, place: int) -> int | None:
        """The face that the engine has rolled before for this place, whatever has been typed around it."""
        rolls = [r for r in self._dice._recorded if r.is_for(self._blank) and place in r.engine_faces]
        if not rolls:
            return None
        # Of several, as a spare one beside the one in use, that which followed the same typed faces.
        face = max(rolls, key=lambda roll: roll.faces[: roll.typed] == self._typed).faces[place]
        self._late |= all(roll.late for roll in rolls if roll.faces[place] == face)
        return face

    def _draw(self, continuing: bool) -> int:
        dice = self._dice
        if not (self._left_to_engine or dice._need_not_fit(self._slot)):
            if continuing and self._typed and (dice._ask or not dice.has_rolled):
                raise MissingDie(self._slot, self._faces, self._purpose, continuing=True)
            if self._asked:
                raise MissingDie(
                    self._slot, self._faces, self._purpose, sides=self._sides, is_critical=self._is_critical
                )
        self._late |= dice._correcting
        return dice.engine_face(self._blank, len(self._faces))

    def finish(self, surplus_allowed: bool) -> Roll:
        if len(self._typed) > len(self._faces) and not (
            surplus_allowed or self._dice.has_rolled or self._dice._need_not_fit(self._slot)
        ):
            raise TOO_MANY_FACES(label=self._purpose, faces=",".join(map(str, self._faces)))
        typed = min(len(self._typed), len(self._faces))
        self._dice.used.append(replace(self._blank, faces=self._faces, typed=typed, late=self._late))
        return self._dice.used[-1]
