"""What a forecast leaves out, said plainly."""

from collections.abc import Iterator

from core.basics import options
from core.basics.weapons import in_hand
from core.engine.book import Rulebook
from core.engine.state import State
from core.rules.attack.criticals import table_for
from core.rules.turns.initiative import takes_part
from events.text import a_few

_NOBODY = "changes weapon, uses what it does not know, or spends Fate."
WITHOUT_A_FIELD = (
    "A forecast leaves out position, flight and cunning. Anyone can reach anyone, nobody runs or yields, and "
    f"nobody flanks, dodges, {_NOBODY}"
)
ON_A_FIELD = (
    "A forecast plays the field, as if everyone knew every zone, but leaves out flight and cunning. Nobody "
    "runs or yields, seeks cover, goes round to an archer or strikes at someone who moves off, and nobody "
    f"dodges, {_NOBODY}"
)


def omissions(rulebook: Rulebook, state: State) -> Iterator[str]:
    fighters = [who for who in state.combatants.values() if takes_part(who)]
    unplaced = [who.name for who in fighters if not who.zone]
    yield WITHOUT_A_FIELD if len(unplaced) == len(fighters) else ON_A_FIELD
    if 0 < len(unplaced) < len(fighters):
        yield f"Not placed, and so in reach of everyone: {a_few(unplaced)}."
    method = options.CRITICALS.of(state)
    kinds = dict.fromkeys(in_hand(state, who).critical for who in fighters)
    if method == "manual":
        yield "Criticals do nothing here, as this table looks them up by hand. The real fight is deadlier."
    elif method == "tables" and (missing := [kind for kind in kinds if not table_for(state, kind)]):
        yield f"No table is loaded for {a_few(missing)} criticals, so they do nothing here."
    if reminders := list(dict.fromkeys(mark.name for who in fighters for mark in who.marks if mark.remind)):
        yield f"What is left to the GM's word is not played: the reminders of {a_few(reminders)}."
    if modules := [module.switch.key for module in rulebook.modules if module.switch.of(state)]:
        yield f"The {a_few(modules)} rules apply, but nobody uses their special moves."
