"""What a mark does by itself: hit points each turn, reminders, wards and immunities."""

from msgspec.structs import replace

from core.basics import amounts
from core.basics import marks as terms
from core.basics.blow import Blow, Outcome
from core.basics.marks import borne, change
from core.engine.decision import Decision
from core.engine.dice import Dice
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.hooks import ACTIVATION_BEGINS, EFFECT_ARRIVES, HIT, HIT_POINTS_LOST, TARGET_MEETS_BLOW
from core.rules.conditions import health
from core.rules.marks import ends
from events.amounts import is_loss
from events.conditions.marks import EffectSkipped, Immunity, MarkActed, Reminded, WardStruck
from events.references import OwnedDie
from events.text import slug

RULE = Rule("effects of marks")
RULE.term("mark", "{note}", "A mark adds its figure, for each stack, for as long as it lasts.")
RULE.term(terms.SECRET_TERM, "{note}", "A secret mark adds its figure, and the players are not shown it.")
RULE.records(MarkActed, EffectSkipped, Reminded)


@RULE.folds(WardStruck)
def _struck(state: State, event: WardStruck) -> None:
    change(state.combatants[event.name], event.mark, ward=event.left)


@RULE.on(ACTIVATION_BEGINS, order=7)  # before stun, at 10: a troll that comes round is not asked to wake
def _give_or_take_hit_points(decision: Decision, who: Combatant) -> None:
    for mark in who.marks:
        if not (mark.hp and who.alive and (is_loss(mark.hp) or who.hp < who.figures.max_hp)):
            continue
        if not borne(who, mark.name):  # an earlier mark's harm has used up its ward
            continue
        slot = decision.dice.slot_of(OwnedDie(who.name, test=slug(mark.name)))
        gain = amounts.rolled(decision, mark.hp_a_turn, who.name, mark.name, slot, secret=mark.secret)
        decision.emit(MarkActed(who.name, mark.name, mark.secret, gain))
        if gain > 0:
            health.restore(decision, who, gain)
        health.hurt(decision, who, -gain)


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
                ends.end(decision, who, mark)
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
        blow.damage_terms += terms.on_damage(
            blow.attacker.name, blow.attacker.marks, blow.weapon, blow.command.charge
        )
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
def _skip_the_hit_or_its_criticals(state: State, dice: Dice, blow: Blow, hit: Outcome) -> Outcome:
    if not blow.target.marks:
        return hit
    is_magic = blow.weapon.attack == "spell" or blow.weapon.magic or blow.command.damage is not None
    if not is_magic and (skipped := _skipping(blow.target, "weapons")):
        return Outcome("stopped", aftermath=(skipped,))
    if (hit.criticals or blow.command.effect) and (skipped := _skipping(blow.target, "criticals")):
        return replace(hit, criticals=(), aftermath=(*hit.aftermath, skipped))
    return hit
