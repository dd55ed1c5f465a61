"""What marks add to sums. Ann has OB 50, and both have 200 hit points, DB 0 and every score at 30."""

import pytest

from tests.support import duel, lost, play, refused, total, who


@pytest.mark.parametrize(
    ("marks", "reached"),
    [
        ("mark Ann A ob=+10", 120),
        ("mark Ann A rolls=-5", 105),
        ("mark Ann A rolls=+5", 115),
        ("mark Bob A db=+15", 95),
        ("mark Bob A ob=+10 rolls=+10", 110),
        ("mark Ann A ob=+10; mark Ann B ob=+5 rolls=+1", 126),
        ("mark Ann A ob=+10; mark Ann a ob=+3", 113),
    ],
)
def test_marks_add_up_on_an_attack_and_one_of_the_same_name_replaces_the_old(marks, reached):
    assert total(duel(marks), "attack Bob roll=60") == reached


def test_each_mark_is_a_term_under_its_name_and_why_cites_the_mark_and_its_preset():
    fight = duel("preset Keen ob=+10; mark Ann Keen; mark Bob Blurred db=+5")
    assert "+10 Keen −5 Blurred = 115" in fight.do("attack Bob roll=60").text
    rows = {row.label: (row.value, row.entries) for row in fight.history().explain(8).sections[0].rows}
    assert (rows["Keen"], rows["Blurred"]) == (("+10", (5, 6)), ("−5", (7,)))
    assert "Keen" in fight.why("Ann.ob")


def test_the_odds_count_marks_and_name_them():
    odds = duel("mark Ann Keen ob=+10 damage=+5; mark Bob Blurred db=+5").odds("attack Bob")
    assert (odds.modifier, odds.hit) == (55, duel(a="ob=55").odds("attack Bob").hit)
    assert all(words in str(odds) for words in ("+10 Keen", "−5 Blurred", "+5 damage Keen"))


def test_the_chance_to_drop_allows_for_a_ward():
    warded = duel("mark Bob Warded ward=20", b="hp=10").odds("attack Bob")
    assert warded.drop == pytest.approx(duel(b="hp=30").odds("attack Bob").drop)


@pytest.mark.parametrize(
    ("line", "reached"),
    [
        ("check dodge roll=50", 73),
        ("stun Ann; resist roll=50", 73),
        ("Bob: attack Ann force roll=50 dodge=90", 100),
    ],
)
def test_rolls_counts_on_checks_resistance_and_reactions(line, reached):
    *before, last = line.split("; ")
    assert total(duel("mark Ann A rolls=-7", *before), last) == reached  # a dodge of 83 is no help


def test_a_mark_on_ob_counts_for_parrying_and_deflecting():
    fight = duel("mark Ann A ob=+10; mark Bob A ob=+20")
    assert who(fight, "Ann").may_parry == 60
    assert total(fight, "attack Bob roll=60 deflect=80") == 60 + 60 - (80 + 70 - 30 - 100)


def test_only_a_minus_to_rolls_is_a_standing_penalty_and_it_counts_towards_collapse():
    fight = duel("mark Bob Blessing rolls=+30; injure Bob 60; mark Bob Curse rolls=-40")
    assert (who(fight, "Bob").penalty, who(fight, "Bob").stun.collapsed) == (-100, True)
    assert not who(play("unmark Bob curse", fight=fight), "Bob").stun.collapsed


def test_damage_is_added_before_armour_and_can_earn_a_critical():
    reply = duel("mark Ann A damage=+8", b="armour=light").do("attack Bob roll=62")
    assert "Hit for 10" in reply.text
    assert "Severity A" in reply.text


def test_damage_does_nothing_for_a_miss():
    assert lost(duel("mark Ann A damage=+50; attack Bob roll=50")) == 0


@pytest.mark.parametrize(
    ("limit", "counts_for"),
    [
        ("sword", {"sword"}),
        ("melee", {"sword", "unarmed"}),
        ("ranged", {"bow", "javelin"}),
        ("spell", {"bolt"}),
    ],
)
def test_with_limits_ob_and_damage_to_a_weapon_or_a_kind(limit, counts_for):
    for weapon in ("sword", "unarmed", "bow", "javelin", "bolt"):
        fight = duel("weapon bolt attack=spell", a="brawl-ob=50 ranged-ob=50 skill.magick=50")
        play(
            f"edit Ann weapon={weapon}; mark Ann A ob=+10 damage=+3 with={limit}; attack Bob roll=60",
            fight=fight,
        )
        assert lost(fight) == (23 if weapon in counts_for else 10)


def test_a_ward_takes_any_loss_first_and_ends_when_it_is_used_up():
    fight = duel("mark Bob Warded ward=12; damage Bob 5; bleed Bob 4; next; next")
    assert (lost(fight), who(fight, "Bob").marks[0].effects) == (0, ["ward 3"])
    play("attack Bob roll=60", fight=fight)
    assert (lost(fight), who(fight, "Bob").marks) == (7, [])


@pytest.mark.parametrize("immune", ["stun", "bleed", "injury"])
def test_an_immunity_skips_that_effect_alone_and_the_account_says_so(immune):
    fight = duel(f"mark Bob Odd immune={immune}")
    reply, bob = fight.do('effect Bob "+5H stunned:2 bleed:3 injury:10:leg"'), who(fight, "Bob")
    suffered = {"stun": bob.stun.level != "none", "bleed": bob.bleed == 3, "injury": bool(bob.injuries)}
    assert suffered == {effect: effect != immune for effect in suffered}
    assert (lost(fight), reply.text.count("is immune to"), "(Odd)" in reply.text) == (5, 1, True)


@pytest.mark.parametrize("more", ["", "effect=+9H"])
def test_someone_immune_to_criticals_takes_the_damage_alone(more):
    fight = duel("mark Bob Odd immune=criticals", options="criticals=tables")
    reply = fight.do(f"attack Bob roll=90 {more}")
    assert (lost(fight), len(reply.dice), "immune to criticals" in reply.text) == (40, 1, True)


def test_immunity_to_stun_does_not_hold_off_a_collapse():
    assert who(duel("mark Bob Undead; damage Bob 200"), "Bob").stun.collapsed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mark Bob 12", "bad-mark-name"),
        ("mark Bob secret", "needs its mark"),
        ("mark Bob Blessed 3", "can't use '3'"),
        ("mark Bob A with=bow", "with-limits-nothing"),
        ("mark Bob A immune=fire", "no immune 'fire'"),
        ("mark Bob A rounds=0", "from 1 to"),
        ("unmark Bob Nothing", "no-such-mark"),
        ('add Cy hp=5 carried="{\\"marks\\":[{\\"name\\":\\"A\\",\\"hp\\":\\"lots\\"}]}"', "bad-carried"),
    ],
)
def test_a_mark_that_makes_no_sense_is_refused(line, cause):
    refused(duel(), line, cause)


def test_a_combatant_bears_at_most_a_hundred_marks():
    refused(duel(*(f"mark Bob M{n}" for n in range(100))), "mark Bob Another", "100 marks")
