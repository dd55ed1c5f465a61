"""What the front ends do through `Fight`, a user's program can do too."""

import ast
import inspect
import re
import subprocess
import sys

import pytest

from fightlog import Fight, FileProblem, Refusal
from fightlog.fight_file import FightFile
from tests.support import ROOT, board, duel, lost, play, respond, submit, who


def test_nothing_reaches_past_a_fight_to_its_timeline():
    users = {
        path.name
        for path in (ROOT / "fightlog").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr == "_timeline" and ast.unparse(node.value) != "self"
    }
    assert users == {"copies.py", "fight.py"}  # to compare one fight with another


def test_every_public_method_has_a_docstring_and_is_in_the_manual():
    manual = (ROOT / "docs/interface.md").read_text("utf-8")
    listed = set(re.findall(r"`(?:Fight\.)?(\w+)", manual))
    methods = {name for name in vars(Fight) if not name.startswith("_")}
    assert methods - listed == set()
    assert [name for name in methods if not inspect.getdoc(getattr(Fight, name))] == []


def test_status_loads_neither_the_language_nor_typer(bridge):
    code = f"""
import sys
from fightlog.cli import main
sys.argv = ["fightlog", "status", {str(bridge)!r}]
main()
print(*sys.modules, file=sys.stderr)
"""
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, encoding="utf-8"
    ).stderr.split()
    assert [name for name in loaded if name.startswith("fightlog.queries.")] == ["fightlog.queries.board"]
    assert {"typer", "fightlog.commands", "fightlog.language", "fightlog.results"}.isdisjoint(loaded)


def test_a_file_that_is_being_created_appears_only_if_the_block_succeeds(tmp_path):
    with pytest.raises(Refusal), Fight.creating(tmp_path / "new.fight") as fight:
        fight.run("add Ann hp=5\nfrobnicate")
    assert list(tmp_path.iterdir()) == []
    with Fight.creating(tmp_path / "new.fight") as fight:
        fight.do("add Ann hp=5")
    assert FightFile(tmp_path / "new.fight").use(Fight.head).number == 1
    with pytest.raises(FileProblem, match="already exists"), Fight.creating(tmp_path / "new.fight"):
        pass


def test_work_on_a_missing_file_is_done_again_if_another_program_creates_it_first(tmp_path):
    path = tmp_path / "new.fight"

    def add_bob(fight):
        if not path.exists():
            with Fight.open(path) as other:
                other.do("add Ann hp=5")
        return fight.do("add Bob hp=5").number

    assert FightFile(path).use(add_bob) == 2


def test_a_transaction_is_all_or_nothing_and_a_dry_run_shows_its_result_only_inside():
    fight = duel()
    with pytest.raises(Refusal), fight.transaction():  # noqa: PT012
        fight.do("damage Bob 5")
        fight.do("frobnicate")
    with fight.transaction(dry_run=True):
        fight.do("damage Bob 7")
        assert lost(fight) == 7
    assert lost(fight) == 0


def test_a_question_is_asked_before_an_attack_on_a_shield_and_its_answer_completes_the_line():
    fight = duel(b="shield=20")
    question = submit(fight, "attack Bob roll=90")
    assert (question.kind, fight.head().number) == ("defence", 4)
    assert (respond(fight, question, "s").written, lost(fight)) == (True, 20)


def test_views_of_one_entry_agree_whatever_has_been_written_since():
    fight = duel("damage Bob 5")
    then = fight.screen().view(), fight.history().recent(10).passages, fight.history().players_recent(10)
    play("add Cat side=foes hp=5; undo", "add Dan side=foes hp=5", fight=fight)
    assert (
        fight.screen().view(at=5),
        fight.history().recent(10, at=5).passages,
        fight.history().players_recent(10, at=5),
    ) == then
    assert [len(view.rows) for view in (then[0], fight.screen().view())] == [2, 3]


def test_an_attacks_preview_is_of_the_board_that_it_was_read_on_and_needs_no_open_fight():
    fight = duel(b="shield=20")
    work_out = fight.screen().attack_preview("attack Bob shield", parry=25)
    fight.do("kill Bob")
    fight.close()
    preview = work_out()
    assert (preview.odds.modifier, preview.split.pool) == (50 - 25 - 20, 25)


def test_a_fork_and_an_import_are_the_same_fight(bridge, tmp_path):
    with Fight.open(bridge) as fight:
        lines = (line.encode() for line in fight.export("jsonl"))
        assert (
            fight.copies().fork(tmp_path / "a.fight")
            == FightFile(tmp_path / "b.fight").import_jsonl(lines)
            == 35
        )
        for name in ("a.fight", "b.fight"):
            with Fight.open(tmp_path / name) as copy:
                assert (copy.head(), fight.copies().diff(copy.copies())) == (
                    fight.head(),
                    "The two fights are the same.",
                )


def test_a_file_too_damaged_to_open_can_be_audited_and_salvaged(bridge, tmp_path):
    bridge.write_bytes(bridge.read_bytes()[:-5000])
    with pytest.raises(FileProblem):
        Fight.open(bridge)
    audit = FightFile(bridge).audit()
    assert (audit.ok, 0 < audit.entries < 35) == (False, True)
    assert audit.entries <= FightFile(bridge).salvage(tmp_path / "saved.fight").entries < 35
    assert FightFile(tmp_path / "saved.fight").audit(audit.head).noted_head == audit.entries


def test_a_dry_run_of_a_roster_says_that_nothing_was_written():
    fight = duel()
    before, roster = board(fight), fight.setup().rosters.read(b"name,hp,ob\nRat,7,15", "rats.csv")
    ((reply, preview),) = fight.setup().rosters.add([roster], ["rat:2"], dry_run=True)
    assert (reply.written, preview.figures.hp, board(fight)) == (False, 7, before)
    assert fight.setup().rosters.add([roster], ["rat:2"])[0][0].written
    assert who(fight, "Rat2").hp == 7


def test_a_table_is_for_a_weapon_or_a_critical_and_not_for_both():
    with pytest.raises(Refusal, match="one table"):
        duel().setup().load_tables([(b"", "mine.csv")], weapon="axe", critical="heat")


def test_fight_has_what_the_manual_promises_and_a_dozen_methods_more():
    promised = (ROOT / "docs/interface.md").read_text("utf-8").partition("## Python")[0]
    named = set(re.findall(r"`(\w+)", promised))
    assert len({name for name in vars(Fight) if not name.startswith("_")} - named - {"rulebook"}) <= 12
