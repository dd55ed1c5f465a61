"""What a step did that could change the chances, in words that an onlooker would use."""

from collections.abc import Iterator
from typing import NamedTuple

from core.engine.state import State
from core.machines.health import LEVELS
from core.machines.stun import STUN_EFFECTS
from events.conditions.marks import MarkPlaced
from events.text import a_few
from projections.campaign.blows import Hits
from projections.campaign.fights import Change
from projections.passages import Moment


class Upset(NamedTuple):
    weight: int  # only for choosing which steps to look into
    words: str


def upsets(moment: Moment, before: State, changes: list[Change], hits: Hits) -> Upset | None:
    """All of one step's, as one."""
    found = [
        *filter(None, (_of_standing(each, hits) for each in changes)),
        *_of_conditions(moment, before, hits),
    ]
    if not found:
        return None
    most = max(each.weight for each in found)
    return Upset(sum(each.weight for each in found), a_few([e.words for e in found if e.weight == most], 3))


def _of_standing(change: Change, hits: Hits) -> Upset | None:
    serial, was, now = change
    hit, name = hits.latest_on(serial), now.name
    if now.stands and not now.is_unseen and (not was or not was.stands or was.is_unseen):
        return Upset(8, f"{name} is back in the fight" if was else f"{name} joins the fight")
    if not was or not was.stands:
        return None
    if now.is_gone or now.is_unseen:
        return Upset(8, f"{name} leaves the field" if now.is_gone else f"{name} slips out of sight")
    if now.health == "dead":
        return Upset(9, f"{hit.attacker} kills {name}" if hit else f"{name} dies")
    if now.is_down:
        return Upset(9, f"{hit.attacker} fells {name}" if hit else f"{name} collapses")
    lost = LEVELS.index(now.health) - LEVELS.index(was.health)
    if lost > 0:
        return Upset(2 + lost, f"{hit.attacker} wounds {name}" if hit else f"{name} weakens")
    return Upset(2 - lost, f"{name} is healed") if lost else None


def _of_conditions(moment: Moment, before: State, hits: Hits) -> Iterator[Upset]:
    """`before` marks whoever can't be seen as having left."""
    for name, who in moment.state.combatants.items():
        was = before.combatants.get(name)
        if (
            was
            and not was.left
            and who.stun_rounds.keys() - was.stun_rounds.keys()
            and not STUN_EFFECTS[who.stun].may_act
        ):
            hit = hits.latest_on(who.serial)
            yield Upset(2, f"{hit.attacker} stuns {name}" if hit else f"{name} is stunned")
    for event in moment.step.events:
        if isinstance(event, MarkPlaced):
            yield Upset(2, f"{event.name} is {event.mark.name}")
