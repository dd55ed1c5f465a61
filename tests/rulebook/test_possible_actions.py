from collections import Counter
from contextlib import suppress

import pytest
from msgspec.structs import replace

from core.engine.dice import Dice
from core.engine.messages import RuleRefusal
from core.queries.actions import defences, may_attack, possible_actions
from core.rulebook import STANDARD
from events.base import Action
from events.combat.attacks import Attack
from fightlog import Fight, Refusal
from fightlog.language.reader import read
from tests.simulation.gm import RandomGM
from tests.support import LONG, duel, has, scene, state_of, submit, who


def offered(fight, name, verb):
    return [action for action in fight.actions(name) if action.verb == verb]


def open_verbs(fight, name):
    return {action.verb for action in fight.actions(name) if not action.why_not}


def test_the_active_combatant_may_attack_and_parry_and_another_is_told_whose_turn_it_is():
    fight = duel()
    (attack,), (parry,) = offered(fight, "Ann", "attack"), offered(fight, "Ann", "parry")
    assert (attack.line, attack.cost, attack.why_not, parry.limit) == ("Ann: attack Bob", 100, "", 50)
    (waiting,) = offered(fight, "bo", "attack")
    assert (waiting.code, has(waiting.why_not, "Ann", "turn", "Bob")) == ("others-turn", True)


@pytest.mark.parametrize(
    ("suffered", "verbs"),
    [
        ("stun Ann stunned 2", {"parry", "resist"}),
        ("stun Ann no-parry 2", {"resist"}),
        ("damage Ann 200", set()),
    ],
)
def test_stun_leaves_only_what_the_rules_allow(suffered, verbs):
    assert open_verbs(duel(suffered), "Ann") - {"check", "orient", "forfeit"} == verbs


def test_the_dead_may_do_nothing():
    assert {action.code for action in duel("kill Ann").actions("Ann")} == {"dead"}


@pytest.mark.parametrize(
    ("spent", "line", "code"),
    [(40, "Ann: attack Bob cost=60", ""), (60, "Ann: attack Bob", "short-of-activity")],
)
def test_an_attack_is_offered_in_haste_down_to_half_its_cost(spent, line, code):
    (attack,) = offered(duel(f"spend {spent}"), "Ann", "attack")
    assert (attack.line, attack.code) == (line, code)


def test_a_readied_action_is_offered_as_an_interrupt():
    (attack,) = offered(duel('ready "a noise"; next'), "Ann", "attack")
    assert (attack.line, attack.why_not) == ("Ann: interrupt attack Bob", "")


def test_a_module_has_its_say():
    assert offered(duel(), "Ann", "grapple")[0].code == "module-off"
    held = duel("grapple Bob total=90; next", options="gritty=on")
    assert {action.code for action in offered(held, "Bob", "move")} == {"pinned"}


@pytest.mark.parametrize(
    ("weapon", "options", "expected"),
    [
        ("sword", "", (30, 20, ("dodge", "block", "deflect"))),
        ("bow", "", (20, 20, ("dodge", "block"))),
        ("sword", "gritty=on shield=armour", (30, 0, ("dodge", "block", "deflect"))),
    ],
)
def test_the_defences_on_offer_are_those_that_count_against_the_attack(weapon, options, expected):
    fight = duel("next; parry 30; next", a=f"weapon={weapon}", b="shield=20", options=options)
    found = defences(STANDARD, state_of(fight), Attack("Bob"))
    assert (found.pool, found.shield, found.reactions) == expected


@pytest.mark.parametrize(("guards", "allowed"), [((10, 5), True), ((10, 10), False)])
def test_an_ally_named_twice_has_only_the_one_pool(guards, allowed):
    state = state_of(duel("add Cy hp=9 ob=50; Cy: parry 15 force"))
    attack = Attack("Bob", guard=tuple(("Cy", amount) for amount in guards))
    assert (may_attack(STANDARD, state, attack), refusal_of(state, attack) is None) == (allowed, allowed)


def test_nobody_is_asked_to_defend_against_an_attack_with_a_mistyped_effect():
    with pytest.raises(Refusal, match="not an effect"):
        submit(duel(b="shield=20"), "attack Bob effect=junk")


def test_the_board_shows_the_limits_that_the_rules_give():
    fight = duel("parry 10; attack Bob roll=50 shield", a="shield=15", b="shield=20")
    assert [(who(fight, name).may_parry, who(fight, name).shield) for name in ("Ann", "Bob")] == [
        (0, 15),
        (50, 0),
    ]


def refusal_of(state, command):
    try:
        STANDARD.decide(state, command, Dice(command, "any", lenient=True))
    except RuleRefusal as refusal:
        return refusal.reason.cause.code
    return None


def test_what_is_offered_is_accepted_and_the_rest_is_refused_for_the_reason_given():
    accepted, actions = Counter(), {command for command in STANDARD.verbs if issubclass(command, Action)}
    for seed in range(200):
        lacking = {command.verb() for command in actions - set(accepted)}
        if seed >= 6 and not (LONG or lacking):
            break
        gm, fight = (
            RandomGM(seed, modules=bool(seed % 4), wanted=lacking if seed >= 4 else (), field=seed % 3 > 0),
            Fight.in_memory(),
        )
        fight.run(
            gm.opening
            + "\nedit F1x knows=fireball" * (seed % 3 == 2)
            + ("\nwear F1x stasis-field force" if seed % 4 == 1 else "")
        )
        for step in range(150):
            line, state = gm.line(fight), state_of(fight)
            with suppress(Refusal):
                if isinstance(command := read(line, scene(fight)), Attack):
                    _check_attack(state, replace(command, roll=(), total=None), f"seed {seed}: {line}")
                fight.do(line)
            if step % 3 == 0:
                state = state_of(fight)
                name = gm.random.choice(
                    [state.active or next(iter(state.combatants))] * 5 + list(state.combatants)
                )
                accepted.update(_check_offers(state, name, seed))
    assert set(accepted) == actions


def _check_attack(state, attack, where):
    assert may_attack(STANDARD, state, attack) == (refusal_of(state, attack) is None), where


def _check_offers(state, name, seed):
    for command, why_not, _, _ in possible_actions(STANDARD, state, name):
        refused = refusal_of(state, command)
        if state.combatants[name].alive:
            assert refused == (why_not and why_not.reason.cause.code), f"seed {seed}: {command}"
        assert bool(refused) == bool(why_not), f"seed {seed}: {command}"
        if not refused:
            yield type(command)
