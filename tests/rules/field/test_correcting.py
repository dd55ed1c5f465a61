from tests.rules.field.scene import field, places
from tests.support import has, lost, play, steps_of, who


def two_rounds():
    """Ann walks up and misses. Two rounds on, Bo hits for 5 only with the flank."""
    fight = field("attack Orc roll=10 pace=walk")
    walk = fight.head().number
    play("next; move to=bridge", *["next"] * 6, "attack Orc roll=40", fight=fight)
    return fight, walk


def test_correcting_a_move_two_rounds_back_takes_away_a_flank_and_turns_a_hit_into_a_miss():
    fight, walk = two_rounds()
    assert lost(fight, "Orc") == 5
    assert has(fight.do(f"fix {walk} move to=bridge").text, "Bo attacks Orc", 105, 90)
    assert (lost(fight, "Orc"), fight.status().conflicts) == (0, [])
    assert lost(play(f"drop {fight.head().number}", fight=fight), "Orc") == 5


def test_what_follows_from_the_field_is_never_written_into_the_command():
    fight, _ = two_rounds()
    command = steps_of(fight)[-1].command
    assert (command.flank, command.cover, command.shield) == (None, None, False)


def test_a_blow_that_is_now_out_of_reach_becomes_a_conflict():
    fight, walk = two_rounds()
    blow = fight.head().number
    fight.do(f"drop {walk + 2}")
    assert [(each.entry, has(each.reason, "Bo", "road", "bridge")) for each in fight.status().conflicts] == [
        (blow, True)
    ]


def test_why_cites_the_entries_that_put_each_of_them_there():
    fight, walk = two_rounds()
    why = fight.why(fight.head().number)
    assert has(why, "Bo in bridge", f"entry {walk + 2}")
    assert has(why, "Orc in bridge", f"entry {walk - 2}")
    assert has(why, "Ann in bridge", f"entry {walk}")
    assert has(why, "Ann engaged with Orc", f"entry {walk}")


def test_why_cites_the_zone_behind_cover_and_the_blow_that_turned_a_shield():
    fight = field("zone bridge cover=30; edit Bo weapon=bow", ann="weapon=bow", orc="shield=20")
    first = fight.do("attack Orc roll=10 shield").number
    why = play("next; attack Orc roll=10", fight=fight).why(first + 2)
    assert has(why, "−30", "cover", first - 2)
    assert has(why, "shield faces road", f"entry {first}")


def test_a_zones_corrected_name_is_followed_by_the_later_entries():
    fight = field("attack Orc roll=70 pace=walk; next; move to=bridge")
    fight.do("fix 6 name=causeway")
    assert (set(places(fight).values()), fight.status().conflicts) == ({"causeway"}, [])
    assert fight.status().zones[2].next == ["causeway", "wall"]
    assert who(fight, "Ann").engaged == ["Orc"]


def test_the_replay_has_each_token_where_it_stood_as_played_beside_as_corrected():
    fight = field("move to=bridge", at="tower")
    moved = fight.head().number
    fight.do(f"fix {moved} to=bank")
    frames = {each.entry: each for each in fight.history().playback().playback.gm.frames}
    assert [each.zone for each in frames[moved].board.rows] == ["bank"]
    assert [each.zone for each in frames[moved].played.board.rows] == ["bridge"]
    assert [each.name for each in frames[6].board.zones] == ["road", "bridge"]


def test_why_tells_the_blow_as_first_played_and_the_room_that_now_leaves_no_flank():
    fight, walk = two_rounds()
    blow, narrowed = fight.head().number, fight.do(f"insert {walk} zone bridge holds=2").number
    assert has(fight.why(blow), "As first played", 105)
    assert has(fight.why(blow), "bridge holds 2", f"entry {narrowed}")
