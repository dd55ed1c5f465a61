"""The entries that `bring`, `start encounter=` and `end retire` become."""

from msgspec.structs import replace

from core.rules.turns.rounds import ALREADY_FIGHTING
from events.base import Command
from events.combat.turns import End, Start
from events.errors import Refusal
from events.references import OwnedDie
from events.setup.combatants import Retire
from events.setup.encounters import Bring
from fightlog.language.naming.encounters import arrivals
from fightlog.language.writer import quote
from fightlog.queries.board import FightScene


def parts_of(line: Command, scene: FightScene) -> list[Command]:
    if isinstance(line, End):
        return [replace(line, retire=False), Retire(others=True)]
    if isinstance(line, Start):
        if scene.state.round:
            raise ALREADY_FIGHTING(f"`bring` brings {line.encounter} into it, or `end` it first.")
        coming = arrivals(Bring(line.encounter), scene) or [Bring(line.encounter)]
        start = replace(line, encounter="", label=line.label or ("" if line.title else line.encounter))
        return _with_dice_shared_out(coming, start, bare=False)
    assert isinstance(line, Bring)
    *coming, last = arrivals(line, scene) or [line]  # it may have only zones
    if coming and (line.count or line.first or line.called or line.roll):
        example = f"bring {quote(line.encounter)} {quote(coming[0].name)} …"
        raise Refusal(f"{line.encounter} has several kinds of combatant. Say which, as in `{example}`.")
    return _with_dice_shared_out(coming, last, bare=True)


def _with_dice_shared_out(coming: list[Bring], last: Command, *, bare: bool) -> list[Command]:
    """Each kind takes the dice typed for its members, and `last` the rest. `bare` ones are for initiative."""
    rest, parts = dict(last.rolls), list[Command]()
    for each in coming:
        own = [slot for slot in rest if OwnedDie.in_slot(slot, each.newcomers(), bare=bare)]
        parts.append(replace(each, rolls={slot: rest.pop(slot) for slot in own}))
    return [*parts, replace(last, rolls=rest)]
