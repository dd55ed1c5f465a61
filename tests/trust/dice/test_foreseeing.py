"""Nobody can foresee an engine die. Twenty d1000 agree by chance once in 10^60 tries."""

import json
import shutil
from hashlib import sha256

import pytest

from fightlog import Fight, Refusal
from fightlog.fight_file import FightFile
from tests.support import play, program, refused, respond, submit
from tests.trust.dice.scene import SURE, listed, rolled, table
from tests.trust.forging import forged, stored

MANY = "roll 20d100"


def by_the_formula(seed, first, count):
    return tuple(
        int.from_bytes(sha256(f"{seed}:{draw}".encode()).digest()) % 100 + 1
        for draw in range(first, first + count)
    )


def test_a_copy_a_fork_and_an_export_each_roll_other_dice_than_the_file(tmp_path):
    """In programs of their own, which have the operating system's real randomness."""
    path, others = tmp_path / "a.fight", [tmp_path / name for name in ("copy", "fork", "import")]
    with table(fight=Fight.open(path)) as fight:
        shutil.copy(path, others[0])
        fight.copies().fork(others[1])
        FightFile(others[2]).import_jsonl(map(str.encode, fight.export("jsonl")))
    assert len({program("do", each, MANY).stdout for each in (path, *others)}) == 4


def test_no_seed_in_the_file_gives_the_next_dice():
    fight = table(MANY)
    seeds = [row["seed"] for row in stored(fight) if "seed" in row]
    (faces,) = rolled(fight.do(MANY))
    assert len(seeds) == 2
    assert faces not in [by_the_formula(seed, first, 20) for seed in seeds for first in (1, 21)]
    assert faces == by_the_formula(stored(fight)[-1]["seed"], 21, 20)


@pytest.mark.parametrize(
    "preview",
    [
        lambda fight: fight.do(MANY, dry_run=True),
        lambda fight: fight.run(MANY, dry_run=True)[0],
    ],
)
def test_a_dry_run_uses_samples_and_says_so(preview):
    fight = table()
    tried = preview(fight)
    assert ("sample" in tried.text, "entry 6" in tried.text) == (True, True)
    done = fight.do(MANY)
    assert (rolled(done) == rolled(tried), "sample" in done.text) == (False, False)


@pytest.mark.parametrize("line", ["foes: check 50", "Orc,Wolf: attack Ada force"])
def test_a_groups_dry_run_names_each_entry_that_hangs_on_a_sample(line):
    assert "entries 6 and 7" in table().do(line, dry_run=True).lines[-1]


def test_a_dry_run_with_typed_or_seeded_dice_is_exact():
    assert "sample" not in table().do("attack Orc roll=60", dry_run=True).text
    fight = table("option seed=1")
    tried = fight.do(MANY, dry_run=True)
    assert ("sample" in tried.text, rolled(tried)) == (False, rolled(fight.do(MANY)))


def test_the_preview_of_a_reroll_is_a_sample_and_cancelling_it_gives_nothing_away():
    fight = table(MANY)
    question = submit(fight, "reroll 6")
    assert ("entry 6" in question.preview.sample, question.preview.warnings) == (True, [])
    sample = tuple(face.face for face in fight.do("reroll 6", dry_run=True).fresh)
    assert ",".join(map(str, sample)) in question.preview.sample
    assert (respond(fight, question, "n"), fight.head().number) == (None, 6)
    assert rolled(fight.do(MANY)) != [sample]
    done = respond(fight, submit(fight, "reroll 6"), "y")
    assert (len(done.fresh), sample == tuple(face.face for face in done.fresh)) == (20, False)


def test_an_inserted_attack_is_asked_for_its_critical_only_once_its_real_die_is_rolled():
    fight = table("option criticals=tables; note later")
    agree = submit(fight, f"insert 7 {SURE}")
    assert (agree.kind, fight.head().number) == ("confirm", 7)
    critical = respond(fight, agree, "y")
    assert (critical.kind, fight.head().number) == ("die", 8)
    done = respond(fight, critical, "1,?")
    assert critical.so_far[0].partition(". ")[0] in done.text
    assert fight.audit().ok


def test_a_forecast_says_when_its_change_hangs_on_a_sample():
    fight = play("add Ada side=heroes hp=30 ob=60; add Orc side=foes hp=30 ob=60; start Ada Orc")
    first, second = (fight.forecast(change="attack Orc", runs=20) for _ in range(2))
    assert ("sample" in first.notes[0], first) == (True, second)


def test_with_a_seed_the_dice_are_one_sequence_and_the_audit_says_that_they_can_be_foreseen():
    fight = table("option seed=1")
    assert rolled(fight.do(MANY)) == [by_the_formula(1, 1, 20)]
    assert rolled(play("undo; next", fight=fight).do("check 50")) == [by_the_formula(1, 1, 1)]
    seed, taken_back = fight.audit().doubts
    assert ("foreseen" in seed.text, "entry 10" in taken_back.text) == (True, True)


def test_a_face_that_does_not_come_from_its_entrys_seed_fails_the_audit(cli):
    rows = stored(table("roll 1d100"))
    (face,) = rows[6]["dice"][0]["faces"]
    other = face % 100 + 1
    rows[6] = json.loads(json.dumps(rows[6]).replace(f"[{face}]", f"[{other}]"))
    rows[6]["events"][0]["total"] = other
    with forged(cli, rows) as fight:
        assert fight.audit().first_bad == 6


def test_the_engines_faces_are_even():
    fight = table()
    faces = [face for _ in range(60) for face in fight.do("roll 100d10").dice[0].faces]
    # Chi-squared with nine degrees of freedom is over 33.7 once in 10,000 tries.
    assert sum((faces.count(face) - 600) ** 2 / 600 for face in range(1, 11)) < 33.7


def is_named(bait, text):
    slot, faces = bait.removeprefix("roll.").split("=")
    return f"{faces} for {slot} does not fit" in text


@pytest.mark.parametrize("bait", ["roll.crit=50", "roll.save=50", "roll.Orc.hold=3,3"])
def test_no_line_is_refused_for_what_the_engine_rolled_or_it_could_be_tried_until_it_hit(bait):
    fight = table("option criticals=tables")
    replies = [fight.do(f"Ada: attack Orc mod=-900 force {bait}") for _ in range(5)]
    assert (all(is_named(bait, each.lines[-1]) for each in replies), fight.audit().ok) == (True, True)


def test_a_mistyped_die_is_still_refused_where_the_engine_decides_nothing():
    refused(table(), "attack Orc roll=50 roll.crti=50", "crti")
    refused(table("end"), "start roll.Adda=5,5", "Adda")


@pytest.mark.parametrize("bait", ["roll.Zed=5", "roll.crit=50"])
def test_nor_is_a_groups_line_refused_for_what_the_engine_rolled_for_its_first_member(bait):
    fight = table("option criticals=tables")
    reply = fight.do(f"attack foes area mod=-900 {bait}")
    assert (len(reply.entries), is_named(bait, reply.text), fight.audit().ok) == (2, True, True)


def test_a_members_mistyped_name_is_refused_before_any_die_is_rolled():
    refused(table("add Goblin count=3 side=mob hp=9"), "mob: check 50 roll.Gobln3=62", "Goblin3")


def test_the_dice_of_a_first_line_are_held_if_the_line_after_it_is_refused():
    fight = table()
    with pytest.raises(Refusal, match="no stun"):
        submit(fight, "Orc: resist roll=50", first=["damage Orc 8d100"])
    held = tuple(face[7] for face in stored(fight)[6]["command"]["faces"])
    assert (rolled(fight.do("damage Orc 8d100")), "8d100" in fight.why(6)) == ([held], True)
    assert "entry 7" in listed(fight)[0]


def test_the_audit_follows_no_seeded_die_into_another_sequence():
    assert "not been used" in listed(table("option seed=abc; attack Orc; undo 2; attack Orc"))[0]
