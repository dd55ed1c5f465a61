"""Who stood where for an attack, and by which entries."""

from collections.abc import Iterator

from core.engine.state import Combatant
from events.combat.attacks import AttackResolved
from projections.explanations.explanation import Row, Section
from projections.explanations.provenance import Provenance


def on_the_field(event: AttackResolved, provenance: Provenance) -> Iterator[Section]:
    """`provenance` has followed the fight up to the event."""
    everyone = provenance.state.combatants
    attacker, target = everyone[event.name], everyone[event.target]
    if not (attacker.zone and target.zone):
        return

    def where(who: Combatant) -> Row:
        return Row("", f"{who.name} in {who.zone}", provenance.place(who.name))

    rows = [where(attacker), where(target)]
    zone = provenance.state.zones[target.zone]
    if zone.holds and set(target.engaged) - {attacker.name}:
        rows.append(
            Row("", f"{zone.name} holds {zone.holds}", provenance.zone(zone.name), "Nobody is flanked there.")
        )
    for term in event.sum.terms:
        if term.rule == "flank" and term.who:
            engaged = provenance.engagement(ally := everyone[term.who], target)
            rows += [
                where(ally),
                Row("", f"{ally.name} engaged with {target.name}", engaged, "So it is flanked."),
            ]
        elif term.rule == "shield" and target.facing:
            rows.append(
                Row("", f"{target.name}'s shield faces {target.facing}", provenance.facing(target.name))
            )
    yield Section("On the field", rows)
