"""A combatant's abilities and spells, as the GM screen and the phone list them."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from core.queries.abilities import is_harmful, known_by, possible_use
from events.combat.abilities import Ability
from events.combat.attacks import Bombard
from events.setup.equipment import Weapon
from fightlog.language.forms.fields import values_of
from fightlog.language.forms.model import Value
from fightlog.screen.sides import foes_of, stands
from projections.narration.topics.abilities import in_words


class AbilityChoice(Struct, frozen=True):
    name: str
    uses: int | None  # that are left, if they are counted
    summary: str
    values: dict[str, Value]  # that its form begins with
    needless: list[str]  # the fields of that form which it has no use for
    why_not: str
    verb: str = "use"  # of that form


def abilities_of(rulebook: Rulebook, state: State, who: Combatant) -> list[AbilityChoice]:
    found = []
    for what, uses in known_by(state, who):
        command, why_not, _, _ = possible_use(rulebook, state, who, what)
        summary = in_words(what, state) if isinstance(what, Ability) else f"a {what.critical} attack"
        values = values_of(command) | {"names": _likely_targets(state, who, what)}
        reason = why_not.reason.text if why_not else ""
        choice = AbilityChoice(what.name, uses, summary, values, _needless(what), reason)
        is_a_blast = isinstance(what, Ability) and what.attack and what.area
        found.append(_aimed_at_a_zone(state, who, choice) if is_a_blast else choice)
    return found


def _aimed_at_a_zone(state: State, who: Combatant, choice: AbilityChoice) -> AbilityChoice:
    """Where its likely targets are placed, the form begins with the zone that has most of them."""
    zones = Counter(zone for name in choice.values["names"] if (zone := state.combatants[name].zone))
    if not zones:
        return choice
    command = Bombard(zones.most_common(1)[0][0], ability=choice.name, actor=who.name)
    values = values_of(replace(command, interrupt="interrupt" in choice.values))
    return replace(choice, values=values, needless=["ability", "with"], verb=command.verb())


def _needless(what: Ability | Weapon) -> list[str]:
    if isinstance(what, Weapon) or what.attack or what.skill:
        return ["ability"]
    return ["ability", "total", "mod", "exempt", "invoke", *(() if isinstance(what.heal, str) else ("roll",))]


def _likely_targets(state: State, who: Combatant, what: Ability | Weapon) -> list[str]:
    """The foes in sight for harm, the worst hurt for healing, and the whole side for any other boon."""
    foes = foes_of(state, who)
    if isinstance(what, Weapon) or is_harmful(state, what):
        others = [each for each in state.combatants.values() if each.name in foes and stands(each)]
        chosen = [each for each in others if not each.sheet.hidden] or others
    else:
        friends = [
            each for each in state.survivors() if each is not who and not (each.name in foes or each.left)
        ]
        chosen = [who, *friends]
    if isinstance(what, Weapon):
        return [each.name for each in chosen[:1]]
    if what.heal:
        chosen.sort(key=lambda each: each.hp / each.figures.max_hp)
    is_for_all = what.area or (what.gives and not (what.heal or is_harmful(state, what)))
    return [each.name for each in chosen[: what.targets or (None if is_for_all else 1)]]
