import httpx

from fightlog import Fight
from fightlog.web.views import players_view
from replay.timeline.log import Log
from tests.support import duel, play, timeline_of
from tests.table.conftest import most_runs, serve  # noqa: F401

TABLE = "add Ann side=heroes hp=90; add Grub side=foes hp=90"


def follow(server, path):
    return httpx.stream("GET", server.url + path, timeout=15, trust_env=False)


def message(lines):
    """All that comes up to the next view, but for heartbeats."""
    received = []
    for line in lines:
        if line not in ("", "event: beat", "data: "):
            received.append(line)
        if line.startswith("data: {"):
            return received
    raise AssertionError("The stream ended.")


def streamed(server, path, moves):
    """The headers and messages. Each move is some secret lines, and then one that the players see."""
    with (
        follow(server, "/api/players/events") as players,
        follow(server, "/api/view/events") as gm,
        Fight.open(path) as fight,
    ):
        theirs, the_gms = players.iter_lines(), gm.iter_lines()
        messages = [message(theirs)]
        message(the_gms)
        for *secrets, public in moves:
            for line in secrets:
                fight.do(line)
                while fight.head().hash not in message(the_gms)[-1]:  # so the server has had time to send it
                    pass
            fight.do(public)
            messages.append(message(theirs))
        return {key: value for key, value in players.headers.items() if key != "date"}, messages


def test_twins_get_the_same_stream(serve, tmp_path):  # noqa: F811
    twins = {
        "plain": [["start Ann Grub"], ["next"], ["damage Ann 5"]],
        "secret": [
            ["add Lurker hp=9 hidden", "start Ann Lurker Grub"],
            ["note hush", "next", "move", "next"],
            ["fix 2 hp=91", "damage Grub 1", "undo", "damage Ann 5"],
        ],
    }
    received = []
    for name, moves in twins.items():
        with Fight.open(path := tmp_path / f"{name}.fight") as fight:
            play(TABLE, fight=fight)
        received.append(streamed(serve(path), path, moves))
    assert received[0] == received[1]
    assert "Ann 90 → 85" in received[0][1][-1][-1]


def test_secret_entries_do_not_push_the_story_off_the_page():
    fight = duel(*(f"note {number} public" for number in range(20)))
    page = players_view(fight)
    assert str(page.passages).count("Note:") == 12
    assert players_view(play(*["note hush"] * 300, fight=fight)) == page


def test_once_its_passages_are_counted_the_page_reads_no_more_of_a_long_log_than_of_a_short_one(monkeypatch):
    opening = "add Lurker hp=9 hidden; order Lurker Ann Bob"
    fights = [duel(opening, *["next"] * count) for count in (301, 1801)]
    for fight in fights:
        players_view(fight)
        play("next; next", fight=fight)  # to the hidden turn
    decoded, reads = Log.decoded, []
    monkeypatch.setattr(Log, "decoded", lambda log, *row: reads.append(log) or decoded(log, *row))
    for fight in fights:
        assert fight.status().active == "Lurker"
        players_view(fight)
    short, long = (reads.count(timeline_of(fight).log) for fight in fights)
    assert 0 < long <= short < 300
