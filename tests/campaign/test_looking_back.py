"""The list of fights, one fight's history, the statistics, and a character's story."""

import json

import pytest

from fightlog import Fight, Refusal
from tests.campaign.scene import camp, campaign
from tests.support import duel, has, play


@pytest.fixture
def file(tmp_path):
    with Fight.open(tmp_path / "a.fight") as fight:
        campaign(fight=fight)
    return "a.fight"


def entries(passages):
    return [each.entry for each in passages]


def test_fights_lists_each_with_its_entries_who_won_and_who_fell(cli, file):
    first, second = json.loads(cli("fights", file, "--json")[1])
    assert first == {
        "fight": 1,
        "name": "ford",
        "rounds": 1,
        "first": 7,
        "last": 15,
        "ended": True,
        "won": "heroes",
        "fell": ["Goblin1"],
        "died": ["Goblin1"],
        "dying": [],
    }
    assert (second["name"], second["first"], second["last"], second["won"]) == ("The far bank", 19, 20, None)
    assert "won by heroes  Goblin1 dead" in cli("fights", file)[1]


@pytest.mark.parametrize(
    ("lines", "won", "fell"),
    [
        ("", None, []),
        ("kill Ann", "foes", ["Ann"]),
        ("stun Bob unconscious 5", "heroes", ["Bob"]),
        ("damage Bob 200; heal Bob 150", None, []),
        ("kill Ann; kill Bob", None, ["Ann", "Bob"]),
        ("add Cat side=beasts hp=9; kill Ann", "foes and beasts", ["Ann"]),
        ("retire Bob", "heroes", []),
    ],
)
def test_a_side_wins_if_it_is_left_standing_and_its_enemies_are_not(lines, won, fell):
    (record,) = duel(lines, "end").fights()
    assert (record.won, record.fell) == (won, fell)


def test_someone_who_lay_there_when_a_fight_began_did_not_fall_in_it():
    assert [each.fell for each in duel("damage Bob 200; end; start; end").fights()] == [["Bob"], []]


@pytest.mark.parametrize(
    ("which", "first", "last"), [("1", 7, 15), ("FORD", 7, 15), ("the far", 19, 20), ("last", 19, 20)]
)
def test_a_fight_is_chosen_by_its_number_its_name_or_as_the_last(cli, file, which, first, last):
    listed = json.loads(cli("log", file, "--fight", which, "--json")[1])
    assert [each["entry"] for each in listed] == list(range(first, last + 1))


def test_of_two_fights_with_one_name_the_later_is_chosen():
    fight = camp("start encounter=ford; end retire; start encounter=ford")
    assert entries(fight.log(fight="ford")) == [11]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("log", "--fight", "3"), "no fight 3. This file has 2 fights"),
        (("stats", "--fight", "frod"), "Did you mean ford?"),
        (("stats", "--who", "Troll"), "Nobody called 'Troll'"),
        (("export", "--format", "jsonl", "--fight", "1"), "holds everything"),
        (("export", "--format", "script", "--fight", "1"), "holds everything"),
        (("replay", "--fight", "1", "--round", "2"), "Choose one from 1 to 1"),
        (("replay", "--players", "--as-played"), "only as it now stands"),
        (("log", "--players", "--all"), "only for the GM"),
        (("why", "Nobody"), "Ask as in"),
    ],
)
def test_a_bad_choice_is_refused_with_its_cause(cli, file, arguments, cause):
    status, output, errors = cli(arguments[0], file, *arguments[1:])
    assert (status, output, cause in errors) == (1, "", True)


@pytest.mark.parametrize("format", ["markdown", "csv", "html", "recap"])
@pytest.mark.parametrize("players", [False, True])
def test_an_export_of_one_fight_has_nothing_of_the_others(format, players):
    fight = campaign(
        "note dawn public; end retire; start encounter=bridge; note dusk public; kill Troll; end"
    )
    text = "".join(fight.export(format, fight=2, players=players)).partition("</style>")[
        2 * (format == "html")
    ]
    assert [each in text.lower() for each in ("dawn", "dusk", "troll")] == [True, False, False]


def test_a_fights_log_with_everything_has_what_was_undone_during_it():
    fight = camp("start; note a; undo; end; note b")
    assert entries(fight.log(everything=True, fight=1)) == [6, 7, 8, 9]


def test_a_replay_is_of_a_round_or_of_a_whole_fight_between_its_two_boards():
    fight = campaign("fix 10 total=60")
    corrected, played = (fight.replay(fight="ford", as_played=each) for each in (False, True))
    assert (corrected.title, entries(corrected.passages)) == ("Fight 1: ford", list(range(7, 16)))
    assert [each.combatants[0].hp for each in (corrected.before, corrected.after, played.after)] == [
        100,
        90,
        70,
    ]
    assert entries(fight.replay(1).passages) == [19, 20]


def test_who_follows_one_combatant_through_a_new_name_and_not_its_namesake():
    fight = campaign("rename Goblin1 Snag; damage Snag 1; damage Goblin2 1")
    assert entries(fight.log(who="snag")) == [18, 20, 21, 22]
    assert entries(fight.log(who="Goblin1", fight=1)) == [8]


def test_statistics_have_a_table_for_each_fight_and_each_heros_totals(cli, file):
    stats = json.loads(cli("stats", file, "--json")[1])
    tables = [
        {each["name"]: (each["dealt"], each["taken"]) for each in fight["combatants"]}
        for fight in stats["fights"]
    ]
    assert tables == [
        {"Ada": (45, 30), "Bo": (0, 0), "Goblin1": (0, 45), "Goblin2": (30, 0)},
        {"Ada": (0, 0), "Bo": (5, 0), "Goblin1": (0, 5), "Goblin2": (0, 0)},
    ]
    assert [(each["name"], each["fights"], each["dealt"], each["hits"]) for each in stats["totals"]] == [
        ("Ada", 2, 45, 1),
        ("Bo", 2, 5, 1),
    ]
    assert "Totals over 2 fights" in cli("stats", file)[1]


def test_statistics_keep_two_bearers_of_a_name_apart_even_in_one_fight():
    fight = duel("damage Bob 7; retire Bob; add Bob hp=50; damage Bob 2")
    assert [(each.name, each.taken) for each in fight.history().stats().fights[0].combatants] == [
        ("Ann", 0),
        ("Bob", 7),
        ("Bob (2)", 2),
    ]
    assert [each.taken for each in fight.history().stats(who="Bob").totals] == [2]


def rows(played, name, **how):
    return [
        (row.value, row.label, row.entries, row.rule)
        for each in played.history().explain(name, **how).sections
        for row in each.rows
    ]


def test_a_story_has_each_injury_and_mark_with_its_cause_and_what_became_of_it():
    injury, mark = rows(campaign(), "Ada")
    assert injury[:3] == ("−20", "leg injury", (11,))
    assert has(injury[3], "Goblin2", "sword", "B slash", "entry 10", "round 1", "torn calf")
    assert has(injury[3], "rest", "entry 17", "−16", "4 days")
    assert mark[1:3] == ("Feverish", (13,))
    assert mark[3].startswith("The GM's word, in round 1:")
    assert mark[3].endswith("Still borne.")


def test_a_story_says_when_a_wound_healed_and_a_mark_ended():
    injury, mark = rows(campaign("end; rest days=9 roll=95"), "Ada")
    assert injury[3].endswith("healed (entry 22).")
    assert mark[3].endswith("Ended (entry 22).")


def test_a_blow_that_lands_at_the_rounds_end_is_traced_to_its_attack():
    fight = duel(
        "add Cat hp=9 ob=50",
        "attack Bob total=60 effect=injury:10:arm; next; next; attack Bob total=60; next",
        options="initiative=simultaneous",
    )
    assert rows(fight, "Bob")[0][3].startswith("Ann's sword (A slash critical, entry 7), in round 2")


def test_the_story_of_the_retired_is_told_of_the_bearer_in_the_fight_named():
    fight = campaign()
    assert rows(fight, "Goblin1") == []
    assert rows(fight, "Goblin1", fight=1) == [("", "dead", (8,), "Ada's sword, in round 1.")]
    assert "retired by entry 16" in fight.why("Goblin1", fight=1)


def test_the_players_get_their_own_story_without_secrets_and_no_foes():
    fight = campaign(
        "mark Ada Cursed secret; add Spy hp=9 ob=50 hidden; Spy: attack Ada total=60 force; injure Ada 10"
    )
    told = fight.why("Ada", players=True)
    assert ("torn calf" in told, "A blow from someone unseen" in told) == (True, True)
    assert not [secret for secret in ("Cursed", "Spy", "entry") if secret in told]
    with pytest.raises(Refusal, match="only of their own"):
        fight.why("Goblin1", players=True)


@pytest.mark.parametrize("question", ["{}", "{}.hp"])
def test_for_the_players_a_hidden_name_gets_the_answer_that_nobodys_does(question):
    answers = []
    for fight in (campaign(), campaign("add Spy hp=9 hidden")):
        with pytest.raises(Refusal) as refusal:
            fight.why(question.format("Spy"), players=True)
        answers.append(str(refusal.value))
    assert answers[0] == answers[1]


def test_why_for_the_players_has_their_side_of_the_sum_and_none_of_a_foes():
    told = duel("attack Bob roll=81", a="ob=57", b="db=13").why(5, players=True)
    assert [figure in told for figure in ("81", "+57", "13", "125", "25")] == [
        True,
        True,
        False,
        False,
        False,
    ]


@pytest.mark.parametrize("entry", [1, 5, 6, 7, 99])
def test_why_for_the_players_answers_alike_for_a_secret_an_undone_entry_and_none(entry):
    fight = duel("note ambush; damage Ann 1; undo")
    with pytest.raises(Refusal, match="told nothing") as asked:
        fight.why(entry, players=True)
    with pytest.raises(Refusal) as for_none:
        fight.why(9999, players=True)
    assert str(asked.value) == str(for_none.value)


def test_the_players_log_and_replay_leave_the_secrets_out_and_number_without_gaps(cli, tmp_path):
    with Fight.open(tmp_path / "b.fight") as fight:
        play("note ambush; add Spy hp=9 hidden; damage Bo 3", fight=campaign(fight=fight))
    whole = json.loads(cli("log", "b.fight", "--players", "--json")[1])
    listed = json.loads(cli("log", "b.fight", "--players", "--fight", "last", "--json")[1])
    assert [(each["entry"], each["command"]) for each in listed] == [
        (each["entry"], "") for each in whole[-3:]
    ]
    assert [each["entry"] for each in whole] == list(range(1, len(whole) + 1))
    replayed = cli("replay", "b.fight", "--players")[1]
    assert [each in replayed for each in ("77/80", "ambush", "Spy", "15/20")] == [True, False, False, False]


@pytest.mark.parametrize(
    ("lines", "label", "told"),
    [
        ("attack Bob total=51; mark Bob Blessed ob=+10", "Blessed", "The GM's word"),
        ("attack Bob total=51; mark Bob Venomed rolls=-10", "Venomed", "Ann's sword (entry 5)"),
        ("attack Bob total=51 effect=dies:1; next; next", "dying", "Ann's sword"),
        ("effect Bob dies:1; bleed Bob 1; next; next", "dead", "The mortal wound"),
        ("bleed Bob 200; next; next", "down", "Bleeding, in round 2."),
        ("mark Bob Rot hp=-200; next; heal Bob 50", "down", "Rot, in round 1. Up again (entry 7)."),
    ],
)
def test_a_story_gives_each_mark_and_fall_its_true_cause(lines, label, told):
    assert next(rule for _, each, _, rule in rows(duel(lines), "Bob") if each == label).startswith(told)


def test_an_earlier_bearer_of_a_name_is_asked_about_by_its_number():
    assert [campaign().do(f"why Goblin1 ({number})").lines[0][:15] for number in (1, 2)] == [
        "Goblin1: −25/20",
        "Goblin1: 15/20 ",
    ]


def test_someone_who_never_got_to_act_was_in_the_fight_all_the_same():
    assert [each.name for each in duel("end").history().stats(who="Bob", fight=1).totals] == ["Bob"]
