"""What several of the gritty rules do to an attack."""

from core.basics.blow import Blow
from core.basics.figures import total
from core.engine.messages import RuleRefusal
from core.engine.options import Number
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.rules.attack.attacks import attack, possible_attacks
from core.rules.attack.reactions import NO_REACTION
from events.combat.attacks import Attack
from events.dice import Term

RULE = Rule("gritty blows")
RULE.term("double", "doubled ({note})", "The blow counts once more, before armour.")
RULE.term("multiplied", "multiplied ({note})", "The blow is multiplied, before armour.")


def no_defence(blow: Blow, refusal: RuleRefusal) -> RuleRefusal | None:
    """For a target that can do nothing about the blow: the refusal, if it tries."""
    command = blow.command
    if command.pool or command.shield or (command.dodge, command.block, command.deflect) != (None,) * 3:
        return refusal.advising("Leave out their defence.").retry_with(pool=0, shield=False, **NO_REACTION)
    return None


def multiplied(state: State, terms: list[Term], by: Number, who: Combatant, reason: str) -> list[Term]:
    blow_itself = total(term for term in terms if term.rule in ("margin", "table"))
    more = by.share(state, blow_itself) - blow_itself
    return [*terms, Term("double" if more == blow_itself else "multiplied", more, who.name, reason)]


def add_attack_verb(rule: Rule, verb: type[Attack]) -> None:
    """A verb that is decided as any attack is. The rule's hooks make the difference."""
    rule.decides(verb)(attack)
    rule.enumerates(verb)(possible_attacks(verb))
