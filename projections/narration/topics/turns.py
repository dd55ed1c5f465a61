"""The sentences for the order of a round, and for the orientation rolls that change it."""

from collections.abc import Sequence

from core.rules.turns.initiative import after_initiative_lost, takes_turns
from events.combat.checks import ORIENTATION, Disoriented, InitiativeLost, SkillChecked
from events.combat.turns import FightStarted, InitiativeRolled, Joined, Left, OrderSet, RoundBegan
from events.text import a_few, counted, listed, sentence
from projections.narration.context import Context


def fight_started(event: FightStarted) -> str:
    which = "The fight" if event.fight == 1 else f"Fight {event.fight}"
    return sentence(f"{which} begins: {event.title}" if event.title else f"{which} begins")


def order_set(event: OrderSet, context: Context) -> str:
    if begun := context.after(event).every(RoundBegan):
        return _order(begun[0].order, event.order, context)
    played = after_initiative_lost(context.state, event.order) if context.state else event.order
    return _order(played, event.order, context, " for the next round")


def round_began(event: RoundBegan, context: Context) -> str:
    usual = context.state.next_order if context.state else event.order
    if context.every(OrderSet) or _taking_turns(event.order, context) == _taking_turns(usual, context):
        return f"Round {event.round}."
    return f"Round {event.round}. Order for this round: {', '.join(_taking_turns(event.order, context))}."


def _order(played: Sequence[str], as_set: Sequence[str], context: Context, when: str = "") -> str:
    names = _taking_turns(played, context)
    why = "" if names == _taking_turns(as_set, context) else ", with initiative lost"
    return f"Order{when}{why}: {', '.join(names)}."


def _taking_turns(order: Sequence[str], context: Context) -> list[str]:
    return [name for name in order if (who := context.combatant(name)) is None or takes_turns(who)]


def earlier_orientation(event: SkillChecked, context: Context) -> str:
    """What a worse roll in the same round has cost, which this one does not give back."""
    who = context.combatant(event.name)
    if event.what != ORIENTATION or not who or context.every(Disoriented):
        return ""
    if who.disoriented:
        return f" The earlier failure stands: {who.name} has no actions this round."
    if who.initiative_lost and not context.every(InitiativeLost):
        return f" The earlier loss of {who.initiative_lost} initiative stands."
    return ""


def joined(event: Joined, context: Context) -> str:
    """Those who join in one step get one sentence, after the last has been added."""
    names = [each.name for each in context.every(Joined)]
    if event.name not in names or len(names) == 1:
        return f"{event.name} joins the order."
    return f"{a_few(names)} join the order." if event.name == names[-1] else ""


def left(event: Left, context: Context) -> str:
    """Those who leave in one step get one sentence."""
    names = [each.name for each in context.every(Left)]
    if event.name not in names or len(names) == 1:
        return f"{event.name} leaves the fight."
    return f"{listed(names)} leave the fight." if event.name == names[0] else ""


def shared_with(event: InitiativeRolled, context: Context) -> str:
    others = sum(each.shared and each.sum.slot == event.sum.slot for each in context.every(InitiativeRolled))
    return f" The roll also counts for {counted(others, 'other')}." if others and not event.shared else ""
