import pytest

from events.combat.attacks import Attack
from events.combat.turns import Next, Start
from events.errors import Refusal
from events.setup.combatants import Add, Sheet
from events.setup.settings import Note, SetOption
from fightlog.language.reader import Query, read
from fightlog.language.writer import write
from tests.language.scenery import Stage, with_entry_five


def pairs(transcript):
    return [tuple(side.strip() for side in line.split(" => ")) for line in transcript.strip().splitlines()]


MEANINGS = r"""
a gr 82 => attack Grub roll=82
A GR 97,41 => attack Grub roll=97,41
a gr 97 41 => attack Grub roll=97,41
a gr 97+41 -10 => attack Grub roll=97,41 mod=-10
a gr 97,? +10 => attack Grub roll=97,? mod=+10
a gr 00,05 => attack Grub roll=100,5
a goblin1 => attack Goblin1
a g2 => attack Goblin2
p 30 => parry 30
n => next
u => undo
r 60 => resist roll=60
r al 60 => resist Aldric roll=60
attack Shield shield => attack "Shield" shield
attack flank Grub => attack Grub flank
attack Nob shield=off flank=on => attack Nob flank
attack Nob mod=−10 react–cost=50 dodge => attack Nob mod=-10 dodge react-cost=50
attack Nob dodge=77 crit=67,3 => attack Nob dodge=77 crit=67,3
attack Nob guard=br:20,"big o":4 guard=al:2 => attack Nob guard=Brynn:20,"Big Orc":4,Aldric:2
attack Nob effect='+5H 2∑' exempt=1,2 => attack Nob exempt=1,2 effect="+5H 2∑"
attack “Big Orc” 50 # a comment with a " in it => attack "Big Orc" roll=50
attack O’Brien => attack O'Brien
br: interrupt a gr => Brynn: interrupt attack Grub
br:a gr force => Brynn: attack Grub force
Big Orc: stand => "Big Orc": stand
'Big Orc': p 5 => "Big Orc": parry 5
stun gr 2 => stun Grub stunned 2
stun gr no rounds=3 => stun Grub no-parry 3
injure al -20 at=leg "torn muscle" => injure Aldric 20 "torn muscle" at=leg
injure al 20 torn muscle at=leg => injure Aldric 20 "torn muscle" at=leg
injure al 20 "severed" => injure Aldric 20 "severed"
heal al wounds=4 magic => heal Aldric wounds=4 magic
note It's no.#1 => note "It's no.#1"
note "say \"hi\" \\ # now" public => note "say \"hi\" \\ # now" public
note 'tis late => note "'tis late"
add <b>=1+1 hp=5 => add "<b>=1+1" hp=5
add "=1+1" hp=5 => add "=1+1" hp=5
add "hp=5" hp=5 => add "hp=5" hp=5
add 'O'Brien the Bold' INT=40 Armor=LIGHT weapon=heavy => add "O'Brien the Bold" int=40 weapon=heavy-crossbow armour=light
add hidden hp=5 hidden => add "hidden" hp=5 hidden
edit gr hidden=off => edit Grub hidden=off
start al, br nob => start Aldric Brynn Nob
check 55 40 vs=75 => check 55 vs=75 roll=40
spend 30 => spend 30
choose damage h => choose damage hinder
insert 5 nob: a al 50 => insert 5 Nob: attack Aldric roll=50
"""  # noqa: E501

REFUSALS = r"""
atack Grub => Did you mean attack?
attack Grob => Did you mean Grub?
attack g => more than one combatant: Grub, Goblin1
attack => attack needs its target
attack Grub sheild => Did you mean shield?
attack Grub pol=3 => Did you mean pool?
attack Grub pool 3 => pool needs a value
attack Grub pool= => pool needs a value
attack Grub pool=1 pool=2 => given twice
attack Grub 50 roll=60 => given twice
attack Grub roll=50 total=50 => not both
attack Grub roll=0 => 1 to 100
attack Grub roll=138 => face by face
attack Grub roll=٥٠ => 1 to 100
attack Grub roll=?,5 => Nothing can follow
attack Grub shield=20 => is a flag
attack Grub guard=Brynn => NAME:AMOUNT
attack Grub -shield => can't use
attack "Grub => never closed
attack Grub "shield" => can't use
parry 1_0 => whole number from 1 to 9,999
parry 3.5 => whole number
add Big Orc hp=5 => Quote a name
add "" hp=5 => needs a value
Nob: damage Grub 3 => takes no NAME:
Nob: why 3 => takes no NAME:
Nob: => Say what
Nob attack Grub => add a colon
stun Grub stuned => Did you mean stunned?
rest 3 => no combatant '3'
note the bribe is public => Put that in quotes
option => needs its settings
option criticals manual => KEY=VALUE
table table="{" => takes JSON
next order="[\"\\u001b\"]" => control character
start roll.Nob=1,2 roll.nob=3,4 => given twice
insert 5 undo => not a step
insert 5 why 3 => not a step
insert 6 next => no entry 6
fix 5 => what changes
"""

FIXES = """
a gr 82 | shield => attack Grub roll=82 shield
a gr 82 shield | -shield pool=5 => attack Grub roll=82 pool=5
a gr 82 | 28 => attack Grub roll=28
a gr 82 | nob => attack Nob roll=82
a gr 82 | n => attack Nob roll=82
a gr 82 | -roll => attack Grub roll=?
a gr 82 | total=140 => attack Grub total=140
a gr total=140 | roll=9 => attack Grub roll=9
a gr total=140 | -total => attack Grub roll=?
a gr dodge=70 | -dodge block => attack Grub block
a gr dodge=70 | dodge => attack Grub dodge=70
al: a gr 82 | br: => Brynn: attack Grub roll=82
al: a gr 82 | interrupt => Aldric: interrupt attack Grub roll=82
a gr 82 flank | attack nob => attack Nob
a gr 82 | br: p 20 => Brynn: parry 20
damage gr 12 | 40 => damage Grub 40
damage gr 12 | nob => damage Nob 12
stun gr stunned 2 | downed => stun Grub downed 2
clear gr bleed | stun => clear Grub stun
clear gr bleed | stun gr 2 => stun Grub stunned 2
injure al 20 cut | -30 "deep cut" => injure Aldric 30 "deep cut"
add Rat hp=5 ob=9 db=1 | hp=7 -db => add Rat hp=7 ob=9
option seed=7 criticals=manual | -seed death=never => option criticals=manual death=never
start al br | br al => start Brynn Aldric
start roll.Nob=1,2 roll.Grub=3,3 | roll.nob=5,5 => start roll.Grub=3,3 roll.nob=5,5
"""


@pytest.mark.parametrize(("typed", "meant"), pairs(MEANINGS))
def test_a_line_means_its_canonical_form(typed, meant):
    assert write(read(typed, with_entry_five("next"))) == meant


@pytest.mark.parametrize(("typed", "advice"), pairs(REFUSALS))
def test_a_bad_line_is_refused_with_its_cause(typed, advice):
    with pytest.raises(Refusal) as refused:
        read(typed, with_entry_five("next"))
    assert advice in str(refused.value)


@pytest.mark.parametrize(("typed", "meant"), pairs(FIXES))
def test_a_fix_amends_or_replaces_the_standing_command(typed, meant):
    standing, change = typed.split(" | ")
    assert write(read(f"fix 5 {change}", with_entry_five(standing))) == f"fix 5 {meant}"


@pytest.mark.parametrize(
    ("change", "advice"),
    [("-target", "can't do without"), ("sheild", "Did you mean shield"), ("undo", "not a step")],
)
def test_a_bad_fix_is_refused(change, advice):
    with pytest.raises(Refusal, match=advice):
        read(f"fix 5 {change}", with_entry_five("a gr 82"))


def test_a_fix_keeps_what_cannot_be_typed():
    fixed = read("fix 5 roll.Nob=1,2", Stage(standing=Next(round=2, reached="Nob")))
    assert fixed.command == Next(round=2, reached="Nob", rolls={"Nob": (1, 2)})


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("", None),
        ("  # only a comment", None),
        ("\ufeffnob:\xa0a\tal 97,41 pool=10\r\n", Attack("Aldric", (97, 41), pool=10, actor="Nob")),
        ("add Rat count=3 hp=4 ranged-ob=-5", Add("Rat", Sheet(hp=4, ranged_ob=-5), 3)),
        (
            "option ARMOR=db shield=armor party=Reds",
            SetOption({"armour": "db", "shield": "armour", "party": "Reds"}),
        ),
        ('start roll."Big Orc"=5,7', Start(rolls={"Big Orc": (5, 7)})),
        ('note "He said “run”"', Note("He said “run”")),
        ("board", Query("status", "")),
        ("why Aldric.hp  # really", Query("why", "Aldric.hp")),
        ('"Big Orc": odds attack Nob', Query("odds", '"Big Orc": attack Nob')),
    ],
)
def test_a_line_reads_as_its_command_or_query(line, meaning):
    assert read(line, Stage()) == meaning


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("note \x1b[31mred", "control character"),
        ("next # and\nnext", "more than one line"),
        ("add " + "x" * 41, "40 characters"),
        ("note " + "x" * 2001, "2,000"),
        ("note " + "x " * 1500, "2,000"),
        ("next" + " " * 10_000, "line is too long"),
        ('note "' + "x" * 5_000_000, "line is too long"),
        ("parry " + "9" * 5000, "whole number"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_input_past_a_limit_is_refused(line, advice):
    with pytest.raises(Refusal, match=advice):
        read(line, Stage())


def test_a_line_with_data_may_be_long():
    command = Next(order=tuple(f"Goblin\xa0{number}" for number in range(5000)))
    assert read(write(command), Stage()) == command
