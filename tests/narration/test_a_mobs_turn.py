"""The players are told a mob's turn as one passage."""

from fightlog import Fight
from fightlog.web.views import players_view
from tests.secrecy.outputs import assert_same, everything
from tests.support import has, play

TABLE = """option criticals=manual seed=1; add Ada side=heroes hp=100 db=0; add Bo side=heroes hp=100 db=0
add Rat count=4 side=rats hp=20 ob=50 db=0"""
# Rat1 and Rat3 hit Ada for 10 and 5, and the others miss Bo.
BLOWS = (("Ada", 60), ("Bo", 10), ("Ada", 55), ("Bo", 20))
ONE_BY_ONE = "; ".join(f"attack {name} roll={roll}; next" for name, roll in BLOWS)
AT_ONCE = "rats: attack Ada,Bo roll.Rat1=60 roll.Rat2=10 roll.Rat3=55 roll.Rat4=20"


def told(turn):
    return "\n".join([turn.heading, *(f"{line.text} {line.criticals} {line.effects}" for line in turn.lines)])


def test_it_counts_the_blows_on_each_target_and_each_blow_keeps_its_number():
    fight = play(TABLE, "start rats Ada Bo", AT_ONCE)
    page = players_view(fight)
    (turn,), lines = page.mob_turns, {each.entry: each.lines[0] for each in page.passages}
    assert has(told(turn), "Rat1–4", "4 attacks", "2 hits")
    assert has(told(turn), "Ada", "2 attacks", "2 hits", "15 damage")
    assert has(told(turn), "Bo", "2 attacks", "no hit")
    assert "'s turn" not in told(turn)
    assert [lines[step].split(".")[0] for step in turn.steps] == [
        f"Rat{number} attacks {name}" for number, (name, _) in enumerate(BLOWS, 1)
    ]
    assert lines[turn.last + 1] == "Ada's turn."


def test_it_is_the_same_however_it_was_entered_and_whoever_hid_among_them():
    plain = play(TABLE, "start rats Ada Bo", AT_ONCE)
    hiding = ONE_BY_ONE.replace("roll=10; next", "roll=10; next; note hush; move; next")
    secret = play(TABLE, "add Rat5 side=rats hp=9 hidden; start Rat1 Rat2 Rat5 Rat3 Rat4 Ada Bo", hiding)
    assert players_view(secret).mob_turns
    assert_same(everything(plain), everything(secret))


def test_it_keeps_all_else_that_happened_and_says_once_what_they_did_alike():
    turns = (
        "prone; next; prone; note Squeak public; next; attack Ada roll=60; stun Ada stunned 2; next; prone"
    )
    (turn,) = players_view(play(TABLE, "start rats Ada Bo", turns)).mob_turns
    assert has(told(turn), "Each of Rat1–2 and 4", "prone")
    assert has(told(turn), "Squeak")
    assert has(told(turn), "Ada", "2 rounds", "stunned")


def test_it_tells_how_each_target_was_left_and_each_critical():
    table = TABLE.replace("criticals=manual ", "")
    fight = play(
        table, "start rats Ada Bo", "attack Ada roll=80 crit=5; next; attack Ada roll=80 crit=6; next"
    )
    (line,) = players_view(fight).mob_turns[0].lines
    assert has(line.text, "Ada", "2 hits", "wounded")
    assert has(line.criticals, "rolled 5", "rolled 6")


def test_a_foes_hit_points_stay_out_of_it():
    fight = play(TABLE, "add Dog side=allies hp=50 db=0; start rats Ada Dog; rats: attack Dog roll=57")
    (turn,) = players_view(fight).mob_turns
    assert has(told(turn), "Dog", "4 attacks", "4 hits")
    assert "damage" not in told(turn)


def test_a_new_round_begins_a_new_passage_and_one_of_a_mob_alone_is_told_as_ever():
    fight = play(TABLE, "start Rat1 Rat2 Ada Rat3 Bo Rat4", *["next"] * 7)
    assert [turn.heading.split()[0] for turn in players_view(fight).mob_turns] == ["Rat1–2", "Rat1–2"]


def test_a_corrected_blow_is_counted_as_it_now_stands():
    fight = play(TABLE, "start rats Ada Bo", AT_ONCE)
    first = players_view(fight).mob_turns[0].steps[0]
    (turn,) = players_view(play(f"fix p{first} roll=11", fight=fight)).mob_turns
    assert has(told(turn), "Ada", "2 attacks", "1 hit", "5 damage")
    assert turn.notes == ["Corrected."]


def test_a_large_mob_does_not_push_its_own_first_blows_off_the_page():
    fight = play("add Ada side=heroes hp=90; add Rat count=20 side=rats hp=9; start rats Ada")
    (turn,) = players_view(play("rats: attack Ada roll=20", fight=fight)).mob_turns
    assert has(turn.heading, "Rat1–20", "20 attacks")


def test_their_log_has_it_as_one_passage_that_cites_each_blow(cli, tmp_path):
    with Fight.open(tmp_path / "it.fight") as fight:
        (turn,) = players_view(play(TABLE, "start rats Ada Bo", AT_ONCE, fight=fight)).mob_turns
    _, log, _ = cli("log", "it.fight", "--players")
    assert has(log, "Ada", "15 damage", f"p{turn.steps[0]}", f"p{turn.steps[2]}")
    assert ("Rat2's turn" in log, "Ada's turn" in log) == (False, True)


def test_a_mob_appears_in_one_sentence_whether_it_is_added_or_revealed():
    fight = play("add Rat count=3 side=rats hp=1d6", "add Bat count=2 side=bats hp=9 hidden; reveal bats")
    assert [each.lines for each in fight.log(players=True)] == [
        ["Rat1, Rat2 and Rat3 appear."],
        ["Bat1 and Bat2 appear."],
    ]
