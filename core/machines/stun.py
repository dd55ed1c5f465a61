"""The stun machine.

Stun's states are the five levels as they are *in effect*, and four more. `none` holds no stun.
`resisting` holds some but has set it aside. `collapsed` is unconscious with no count, as from wounds,
and `woken` has come round from that for a while. The rounds held are counts beside the machine.
"""

from functools import cache

from msgspec import Struct

from core.machines.machine import IllegalTransition, Machine
from events.conditions.effects import STUN_LEVELS, StunLevel
from events.conditions.stun import StunState

MACHINE: Machine[StunState] = Machine(
    (
        ("suffer must-parry", ("none", "resisting"), "must-parry"),
        ("suffer stunned", ("none", "resisting", "must-parry"), "stunned"),
        ("suffer no-parry", ("none", "resisting", "must-parry", "stunned"), "no-parry"),
        ("suffer downed", ("none", "resisting", "must-parry", "stunned", "no-parry"), "downed"),
        (
            "suffer unconscious",
            ("none", "resisting", "must-parry", "stunned", "no-parry", "downed"),
            "unconscious",
        ),
        ("ease to must-parry", ("stunned", "no-parry", "downed", "unconscious", "collapsed"), "must-parry"),
        ("ease to stunned", ("no-parry", "downed", "unconscious", "collapsed"), "stunned"),
        ("ease to no-parry", ("downed", "unconscious", "collapsed"), "no-parry"),
        ("ease to downed", ("unconscious", "collapsed"), "downed"),
        ("ease to unconscious", ("collapsed",), "unconscious"),
        ("recover", (*STUN_LEVELS, "resisting", "collapsed", "woken"), "none"),
        ("resist", STUN_LEVELS, "resisting"),
        ("resist", ("collapsed",), "woken"),
        ("collapse", ("none", *STUN_LEVELS, "resisting", "woken"), "collapsed"),
        ("rally", ("woken",), "resisting"),
    )
)

COLLAPSED: tuple[StunState, ...] = ("collapsed", "woken")


class StunEffects(Struct, frozen=True):
    may_act: bool
    may_parry: bool
    parries_worse: bool = False
    falls: bool = False


STUN_EFFECTS: dict[StunState, StunEffects] = {
    "none": StunEffects(may_act=True, may_parry=True),
    "resisting": StunEffects(may_act=True, may_parry=True),
    "must-parry": StunEffects(may_act=False, may_parry=True),
    "stunned": StunEffects(may_act=False, may_parry=True, parries_worse=True),
    "no-parry": StunEffects(may_act=False, may_parry=False),
    "downed": StunEffects(may_act=False, may_parry=False, falls=True),
    "unconscious": StunEffects(may_act=False, may_parry=False, falls=True),
    "collapsed": StunEffects(may_act=False, may_parry=False, falls=True),
    "woken": StunEffects(may_act=False, may_parry=False),
}

# The trigger for each thing that can happen, or None where the state stays as it is.
# `held` is the worst level that still has rounds counted.


def on_new_stun(state: StunState, held: StunLevel | None, level: StunLevel) -> str | None:
    """A worse level takes effect, and so does more of the level that is being resisted."""
    worse_by = STUN_LEVELS.index(level) - (STUN_LEVELS.index(held) if held else -1)
    takes_effect = worse_by > 0 or (worse_by == 0 and state == "resisting")
    return f"suffer {level}" if takes_effect and state not in COLLAPSED else None


def on_rounds_gone(state: StunState, held: StunLevel | None) -> str | None:
    """A collapse has no count, so it stays."""
    if state in COLLAPSED:
        return None
    if not held:
        return "recover"
    return None if state in ("resisting", held) else f"ease to {held}"


def on_activation(state: StunState, held: StunLevel | None) -> str | None:
    """Resistance lasts only until the next activation begins."""
    return f"suffer {held}" if state == "resisting" else on_strain(state)


def on_resisted(state: StunState) -> str | None:
    """None means that there is nothing to resist."""
    return "resist" if state in (*STUN_LEVELS, "collapsed") else None


def on_strain(state: StunState) -> str | None:
    """Someone who has woken collapses again when hurt, or when the fighting stops."""
    return "collapse" if state == "woken" else None


def on_wounds_changed(state: StunState, held: StunLevel | None, *, collapses: bool) -> str | None:
    if collapses:
        return None if state in COLLAPSED else "collapse"
    return on_collapse_over(state, held)


def on_collapse_over(state: StunState, held: StunLevel | None) -> str | None:
    """Any counted stun goes on."""
    if state not in COLLAPSED:
        return None
    if not held:
        return "recover"
    return "rally" if state == "woken" else f"ease to {held}"


@cache
def move(state: StunState, goal: StunState) -> StunState:
    """Fire the trigger that leads from one state to another."""
    for trigger, sources, destination in MACHINE.table:
        if state in sources and destination == goal:
            return MACHINE.after(state, trigger)
    raise IllegalTransition(f"There is no way from {state} to {goal}.")
