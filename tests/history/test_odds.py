import pytest

from tests.support import duel, events, who


@pytest.mark.parametrize(
    ("ob", "chance"), [(50, 0.5), (10, 0.1), (0, 0.05 - 0.01 * (0.04 + 0.03 + 0.02 + 0.01))]
)
def test_the_chance_to_hit_follows_the_open_ended_die(ob, chance):
    assert duel(a=f"ob={ob}").odds("attack Bob").hit == pytest.approx(chance)


@pytest.mark.parametrize("attack", ["attack Bob flank", "attack Bob dodge shield"])
def test_the_odds_agree_with_simulation(attack):
    fight = duel(b="hp=35 armour=light dodge=70 shield=10", options="criticals=tables")
    odds, trials = fight.odds(attack), 3000
    hits = damage = drops = severe = 0
    for seed in range(trials):
        with fight.transaction(dry_run=True):
            fight.do(f"option seed={seed}")
            reply, bob = fight.do(attack), who(fight, "Bob")
        (blow,) = events(reply, "attack-resolved")
        hits += blow.result == "hit"
        damage += blow.damage
        drops += bob.health == "dead" or bob.stun.level == "unconscious"
        severe += any(each.severity == "B" for each in events(reply, "critical-scored"))
    # Each bound is about four standard errors.
    assert hits / trials == pytest.approx(odds.hit, abs=0.037)
    assert drops / trials == pytest.approx(odds.drop, abs=0.033)
    assert severe / trials == pytest.approx(odds.criticals["B"], abs=0.026)
    assert damage / trials == pytest.approx(odds.mean_damage, abs=2.2)


def splits_of(fight, *parries):
    return [fight.screen().attack_preview("attack Bob force", parry)().split for parry in parries]


def test_parrying_trades_the_chance_to_hit_for_the_chance_to_be_hit():
    splits = splits_of(duel(), 0, 10, 20, 30)
    assert [(each.parry, round(each.hit, 2), round(each.hit_back, 2)) for each in splits] == [
        (0, 0.5, 0.5),
        (10, 0.4, 0.4),
        (20, 0.3, 0.3),
        (30, 0.2, 0.2),
    ]


def test_one_who_is_out_cold_is_offered_no_parry_and_is_almost_surely_hit_back():
    fight = duel(
        "grit Bob kits=1; damage Ann 200; Bob: kit Ann stabilise total=150 force; heal Ann 200",
        options="gritty=on",
    )
    (parry,) = (each for each in fight.actions("Ann") if each.verb == "parry")
    # Ann is out cold, so Bob has 50 + 100, and misses only with a first face of 5 or less.
    assert (bool(parry.why_not), splits_of(fight, 0)[0].hit_back > 0.95) == (True, True)
