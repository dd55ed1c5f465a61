from collections import Counter
from contextlib import suppress

import pytest

from core.basics.options import is_friend
from core.engine.dice import Dice, spelled_out
from core.forecast.situation import Situation, for_playing
from core.forecast.tally import Plan
from core.rulebook import STANDARD
from events.combat.attacks import Attack
from events.combat.turns import Start
from tests.forecasts.scene import a_run, paper
from tests.simulation.gm import RandomGM
from tests.simulation.lines import ENCOUNTERS, TURNS, WOUNDS
from tests.simulation.simulator import check_invariants
from tests.support import LONG, play, state_of

SOLDIER = "hp=60 ob=60 db=15 endurance=45"


def mirror(sheet, count):
    return play(f"add Ann count={count} side=heroes {sheet}; add Bob count={count} side=foes {sheet}")


@pytest.mark.parametrize(
    ("sheet", "count", "runs"),
    [
        (f"{SOLDIER} shield=20 armour=light", 1, 300),
        (f"{SOLDIER} shield=20", 3, 200),
        (SOLDIER, 1, 2500),
        (SOLDIER, 3, 1200),
    ],
)
def test_careful_beats_simple_in_a_mirror_match(sheet, count, runs):
    """Each side plays each way on the same dice, so that going first favours neither."""
    fight = mirror(sheet, count)
    ours = fight.forecast(runs=runs, tactics="careful", foe_tactics="simple")
    theirs = fight.forecast(runs=runs, tactics="simple", foe_tactics="careful")
    assert ours.party_wins - theirs.party_wins > ours.margin + theirs.margin


def by_verb(commands):
    return Counter(command.verb() for command in commands)


def attacks(commands):
    return [command for command in commands if isinstance(command, Attack)]


def test_simple_resists_stands_loads_and_attacks_but_never_defends(tmp_path):
    fight = play(
        "option criticals=manual; add Ann side=heroes hp=200 ranged-ob=60 weapon=crossbow endurance=900",
        "add Bob side=foes hp=200 ob=60 shield=20; start Bob Ann; parry 20; next; prone; stun Ann stunned 1",
    )
    played = a_run(fight, tmp_path, tactics="simple")
    assert [each.verb() for each in played[1:4]] == ["resist", "stand", "attack"]
    assert set(by_verb(played)) == {"note", "resist", "stand", "attack", "load", "next", "end"}
    assert not any(each.pool or each.shield for each in attacks(played))


def test_simple_attacks_any_standing_foe_and_no_other(tmp_path):
    fight = play(
        "add Ann side=heroes hp=1 ob=-900; add Bob count=4 side=foes hp=1 ob=-900; damage Bob1 1; start"
    )
    targets = Counter(each.target for each in attacks(a_run(fight, tmp_path, tactics="simple", runs=1)))
    assert set(targets) == {"Ann", "Bob2", "Bob3", "Bob4"}
    assert min(targets.values()) > 15  # of Ann's hundred


def test_careful_goes_for_the_most_dangerous_foe(tmp_path):
    fight = paper(
        "ob=900", "ob=30", "add Orc side=foes hp=1 ob=50; add Ogre side=foes hp=100 ob=70; damage Ogre 80"
    )
    assert attacks(a_run(fight, tmp_path))[0].target == "Orc"  # the grave Ogre is at 40


def test_careful_parries_with_all_that_it_has_when_it_cannot_attack_and_spends_it(tmp_path):
    fight = paper("ob=40 endurance=0", "ob=90", "stun Ann must-parry 3; resist Ann roll=50")
    _, parry, _, blow, *_ = a_run(fight, tmp_path)
    assert (parry.verb(), parry.amount, blow.actor, blow.pool) == ("parry", 40, "Bob", 40)


def test_careful_parries_before_attacking_only_when_it_is_outmatched(tmp_path):
    assert a_run(paper("ob=70", "ob=90"), tmp_path)[1].amount == 70
    assert a_run(paper("ob=70", "ob=80"), tmp_path)[1].verb() == "attack"


def test_a_shield_meets_one_blow_a_round(tmp_path):
    fight = paper("ob=-900 attacks=2", "ob=-900 shield=20")
    by_ann = [each for each in attacks(a_run(fight, tmp_path, runs=1)) if each.actor == "Ann"]
    assert [each.shield for each in by_ann[:4]] == [True, False, True, False]


def test_a_criticals_moves_are_chosen_where_the_table_plays_so(tmp_path):
    fight = play("option criticals=choice", fight=mirror("hp=200 ob=130", 1))
    assert by_verb(a_run(fight, tmp_path))["choose"]


def test_a_modules_objections_are_heeded(tmp_path):
    fight = paper("ob=-900", "ob=-900 shield=20", options="gritty=on shield=armour")
    assert not any(each.shield for each in attacks(a_run(fight, tmp_path, runs=1)))


def random_situations(seed):
    gm = RandomGM(
        seed, modules=bool(seed % 2), more=("", WOUNDS, TURNS, ENCOUNTERS)[seed // 2 % 4], field=seed % 3 == 2
    )
    fight = gm.begin()
    for _ in range(12):
        list(gm.play(fight, lines=10))
        state = state_of(fight)
        if (
            len({is_friend(state, who) for who in state.combatants.values() if who.alive and not who.left})
            == 2
        ):
            yield state


class _Enough(Exception):
    pass


def test_from_any_moment_a_run_makes_only_legal_moves_and_comes_out_as_the_same_commands_typed_would():
    """The typed commands are decided on the whole state, which still has those whom the run leaves out."""
    verbs = Counter()
    for seed in range(400 if LONG else 32):
        for number, state in enumerate(random_situations(seed)):
            situation = Situation(for_playing(state), () if state.round else (Start(),))
            typed, made = [state], []

            def compare(decision, typed=typed, made=made, where=f"seed {seed}, situation {number}"):
                command = spelled_out(decision.command, decision.dice.used)
                again = STANDARD.decide(typed[0], command, Dice(command, "unused"))
                absent = again.state.combatants.keys() - decision.state.combatants.keys()
                events = [each for each in again.events if getattr(each, "name", "") not in absent]
                assert (events, again.dice.draws) == (decision.events, 0), f"{where}: {command}"
                check_invariants(again.state)
                typed[0] = again.state
                made.append(command.verb())
                if len(made) > 60:
                    raise _Enough

            tactics = ("careful", "simple") if number % 2 else ("simple", "careful")
            with suppress(_Enough):
                Plan(situation, tactics=tactics).run(STANDARD, situation, number, compare).play()
            verbs.update(made)
    usual = {"start", "next", "attack", "parry", "resist", "stand", "load", "choose", "use", "move"}
    assert set(verbs) - {"reveal", "zone"} == usual


@pytest.mark.parametrize("mark", ["Orc2 Blessed rolls=+30", "Orc2 Keen ob=+30"])
def test_the_most_dangerous_foe_is_chosen_with_its_marks(mark, tmp_path):
    fight = play(
        f"add Ann side=heroes {SOLDIER}; add Orc count=3 side=foes {SOLDIER}; start Ann; edit Orc1 ob=80",
        f"mark {mark}",
    )
    assert next(each for each in a_run(fight, tmp_path) if isinstance(each, Attack)).target == "Orc2"


@pytest.mark.parametrize(("mark", "first"), [("Odd", "attack"), ("Shimmering db=+30", "parry")])
def test_a_foes_marked_db_counts_towards_being_outmatched(mark, first, tmp_path):
    fight = play(f"add Ann side=heroes {SOLDIER}; add Orc side=foes {SOLDIER}; start Ann; mark Orc {mark}")
    verbs = (each.verb() for each in a_run(fight, tmp_path))
    assert next(verb for verb in verbs if verb in ("parry", "attack")) == first
