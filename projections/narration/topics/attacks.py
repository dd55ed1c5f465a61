"""The sentences for an attack, its criticals, and harm that waits for the round's end."""

from core.engine.book import Rulebook
from events.combat.attacks import AttackResolved, HarmDeferred, HarmLanded
from events.combat.criticals import CriticalScored, MovesChanged
from events.conditions.effects import Effects
from events.text import counted, listed, number, sentence, signed
from projections.narration.context import Context
from projections.narration.wording import arithmetic, terms


def attack_result(event: AttackResolved) -> str:
    if event.result == "hit":
        # With no terms, there was no damage to work out: it is a hold, say.
        return f"hit for {event.damage}" if event.damage or event.damage_terms else "hit"
    return "near miss" if event.result == "partial" else event.result


def attack(rulebook: Rulebook, event: AttackResolved, spell: str = "") -> str:
    plain = [term.rule for term in event.damage_terms] in ([], ["margin"])
    working = "" if plain else f" ({terms(rulebook, event.damage_terms).removeprefix('+')})"
    # A blow that can't miss has a least margin, whatever its total.
    margin = sum(term.value for term in event.damage_terms if term.rule == "margin")
    reached = (event.sum.needed or 0) - 1 + margin
    raised = f", which counts as {number(reached)}" if margin and reached > event.sum.total else ""
    result = attack_result(event).capitalize()
    rolled = f"{arithmetic(rulebook, event.sum)}{raised}"
    return f"{event.name} attacks {event.target}{spell}: {rolled}. {result}{working}."


def critical(event: CriticalScored) -> str:
    # A sentence that began with a bare "A" would seem to name no severity.
    name = f"{'Severity A' if event.severity == 'A' else event.severity} {event.critical} critical"
    if event.face is None:
        return f"{name}."
    effects = event.effects or Effects()
    branch = f", {'with' if effects.covered else 'without'} {effects.cover}" if effects.cover else ""
    told = sentence(f"{name}, rolled {event.face}{branch}{': ' if effects.text else ''}{effects.text}")
    return f"{told} (Flagged: {effects.doubt})" if effects.doubt else told


def moves(event: MovesChanged, context: Context) -> str:
    choices = (
        f"only shed, since {event.target} is dead"
        if context.is_dead(event.target)
        else "damage, hinder or shed"
    )
    return f"{event.name} has {counted(event.moves, 'move')} to choose: {choices}." if event.moves else ""


def deferred(event: HarmDeferred, context: Context) -> str:
    harm = event.harm
    if harm.marks:
        return f"{harm.target} will be {listed(mark.name for mark in harm.marks)} at the end of the round."
    if harm.partial != "none":
        what = {"off-balance": "off balance", "prone": "prone", "knocked-back": "knocked back"}[harm.partial]
        return f"{harm.target} will be {what} at the end of the round."
    if context.every(CriticalScored) or not context.every(MovesChanged):
        return "It lands at the end of the round."
    hits = sum(effects.hits for effects in harm.effects)
    hindrance = sum(amount for effects in harm.effects for amount, _ in effects.penalties)
    chosen = {f"{hits} more damage": hits, f"{signed(-hindrance)} for a turn": hindrance}
    taken = listed(what for what, holds in chosen.items() if holds)
    return f"{harm.target} will take {taken} at the end of the round."


def landed(event: HarmLanded, context: Context) -> str:
    if event.only_marks:
        return ""
    if context.is_dead(event.name) and not context.after(event).dies(event.name):
        return f"{event.attacker}'s attack finds {event.name} already dead."
    return f"{event.attacker}'s attack on {event.name} takes effect."
