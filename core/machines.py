"""The stun and health machines: the only authority on a change of level.

Stun's states are the five levels as they are *in effect*, and four more. `none` holds no stun.
`resisting` holds some but has set it aside. `collapsed` is unconscious from wounds, whatever is counted,
and `woken` has come round from that for a while. The rounds held are counts beside the machine.

Health moves one level at a time, so that a blow from healthy to grave passes through each state
between. Nothing leaves `dead`.

Both are plain tables with no callbacks. What a state means is looked up, in the tables below them.
"""

from functools import cache
from typing import Any, NamedTuple, cast, get_args

from events.conditions.effects import STUN_LEVELS
from events.conditions.health import Health
from events.conditions.stun import StunState

Transition = tuple[str, tuple[str, ...], str]  # trigger, sources, destination

STUN_TRANSITIONS: tuple[Transition, ...] = (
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

HEALTH_TRANSITIONS: tuple[Transition, ...] = (
    ("worsen", ("healthy",), "hurt"),
    ("worsen", ("hurt",), "wounded"),
    ("worsen", ("wounded",), "grave"),
    ("worsen", ("grave",), "down"),
    ("improve", ("down",), "grave"),
    ("improve", ("grave",), "wounded"),
    ("improve", ("wounded",), "hurt"),
    ("improve", ("hurt",), "healthy"),
    ("die", ("healthy", "hurt", "wounded", "grave", "down"), "dead"),
)


class StunEffects(NamedTuple):
    may_act: bool
    may_parry: bool
    melee_bonus: int = 0  # for foes
    ranged_bonus: int = 0
    parry_halved: bool = False
    falls: bool = False


STUN_EFFECTS: dict[StunState, StunEffects] = {
    "none": StunEffects(may_act=True, may_parry=True),
    "resisting": StunEffects(may_act=True, may_parry=True),
    "must-parry": StunEffects(may_act=False, may_parry=True),
    "stunned": StunEffects(False, True, 20, 20, parry_halved=True),
    "no-parry": StunEffects(False, False, 20, 20),
    "downed": StunEffects(False, False, 50, 20, falls=True),
    "unconscious": StunEffects(False, False, 100, 50, falls=True),
    "collapsed": StunEffects(False, False, 100, 50, falls=True),
    "woken": StunEffects(False, False, 50, 20),
}

HEALTH_LEVELS: tuple[Health, ...] = get_args(Health)  # best first
HEALTH_PENALTY: dict[Health, int] = {
    "healthy": 0,
    "hurt": -10,
    "wounded": -20,
    "grave": -30,
    "down": -30,
    "dead": -30,
}


def stun_after(state: StunState, trigger: str) -> StunState:
    return cast(StunState, _fire(STUN_TRANSITIONS, state, trigger))


def health_after(state: Health, trigger: str) -> Health:
    return cast(Health, _fire(HEALTH_TRANSITIONS, state, trigger))


@cache
def _fire(table: tuple[Transition, ...], state: str, trigger: str) -> str:
    """An illegal trigger raises `transitions.MachineError`: a fault of ours, never of the GM's."""
    machine = _machine(table)
    model = _Model()
    machine.add_model(model, initial=state)
    try:
        machine.events[trigger].trigger(model)
    finally:
        machine.remove_model(model)
    return model.state


class _Model:
    state: str


@cache
def _machine(table: tuple[Transition, ...]) -> Any:
    from transitions import Machine  # a replay never decides, so it need not load this

    states = sorted({destination for _, _, destination in table})
    rows: list[Any] = [[trigger, list(sources), destination] for trigger, sources, destination in table]
    return Machine(None, states, initial=None, transitions=rows, auto_transitions=False)
