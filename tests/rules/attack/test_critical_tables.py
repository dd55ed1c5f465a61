"""The built-in critical tables."""

import re
from itertools import pairwise

import pytest

from core.critical_tables import BUILT_IN, built_in, source
from core.notation import read_effects, write_effects
from events.conditions.effects import STUN_LEVELS
from events.errors import Refusal
from events.setup.equipment import SEVERITIES

FACES = range(1, 101)
LOCATIONS = {"head", "neck", "chest", "belly", "back", "arm", "hand", "leg", "foot"}
ROUND_OF_STUN = {"must-parry": 2, "stunned": 4, "no-parry": 6, "downed": 8, "unconscious": 12}
DEATH = 1000

each_table = pytest.mark.parametrize("name", BUILT_IN)


def harm(effects):
    """A result's worth in hit points. Death outweighs any wound, and the sooner the more."""
    if effects.dead or effects.dies:
        return DEATH - effects.dies
    return (
        effects.hits
        + stun(effects)
        + 4 * effects.bleed
        + sum(penalty / 2 for penalty, _ in effects.injuries)
        + sum(penalty * rounds / 10 for penalty, rounds in effects.penalties)
        + effects.bonus / 5
        + 40 * len(effects.severed)
    )


def stun(effects):
    return sum(ROUND_OF_STUN[level] * rounds for level, rounds in effects.stuns)


def column(name, severity):
    return [row for row in built_in(name).rows if row.severity == severity]


def by_face(name, severity):
    return [row.effects for row in column(name, severity) for _ in range(row.low, row.high + 1)]


def results(*names):
    return [row.effects for name in names for row in built_in(name).rows]


def over_every_roll(measure):
    return {
        name: sum(measure(effects) for severity in SEVERITIES for effects in by_face(name, severity))
        for name in BUILT_IN
    }


@each_table
@pytest.mark.parametrize("severity", SEVERITIES)
def test_every_face_has_one_result_in_at_least_twelve_bands(name, severity):
    rows = column(name, severity)
    assert [face for row in rows for face in range(row.low, row.high + 1)] == list(FACES)
    assert len(rows) >= 12


@each_table
@pytest.mark.parametrize("severity", SEVERITIES)
def test_harm_never_falls_as_the_roll_rises(name, severity):
    harms = [harm(row.effects) for row in column(name, severity)]
    assert harms == sorted(harms)


@each_table
def test_harm_rises_with_severity_at_every_face_until_it_is_death(name):
    for lesser, greater in pairwise(SEVERITIES):
        for face, low, high in zip(FACES, by_face(name, lesser), by_face(name, greater), strict=True):
            assert harm(high) > harm(low) or (low.dead and high.dead), (greater, face)


@each_table
def test_a_table_runs_from_a_scratch_to_a_lost_limb_and_death(name):
    assert harm(by_face(name, "A")[0]) <= 2
    assert any(effects.severed for effects in results(name))
    assert by_face(name, "E")[-1].dead


@each_table
def test_the_two_lightest_severities_neither_maim_nor_kill_outright(name):
    light = by_face(name, "A") + by_face(name, "B")
    assert not any(effects.dead or effects.dies or effects.severed for effects in light)


@each_table
def test_a_table_uses_every_kind_of_effect(name):
    used = {token.partition(":")[0] for effects in results(name) for token in write_effects(effects).split()}
    assert used == {
        "hits",
        *STUN_LEVELS,
        "bleed",
        "injury",
        "penalty",
        "bonus",
        "severed",
        "dies",
        "dead",
        "at",
    }


def test_slash_leans_to_bleeding():
    bleeding = over_every_roll(lambda effects: effects.bleed)
    assert bleeding["slash"] > 2 * max(bleeding["puncture"], bleeding["crush"])


def test_puncture_leans_to_organ_damage_and_stun():
    organs = over_every_roll(
        lambda effects: sum(penalty for penalty, at in effects.injuries if at in ("chest", "belly", "back"))
    )
    stuns = over_every_roll(stun)
    assert organs["puncture"] > 1.5 * max(organs["slash"], organs["crush"])
    assert stuns["puncture"] > 1.25 * stuns["slash"]


def test_crush_leans_to_stun_and_knockouts():
    knockouts = over_every_roll(lambda effects: "unconscious" in dict(effects.stuns))
    stuns = over_every_roll(stun)
    assert knockouts["crush"] > 3 * max(knockouts["slash"], knockouts["puncture"])
    assert stuns["crush"] > max(stuns["slash"], stuns["puncture"])


@each_table
def test_every_result_has_a_location_that_its_wounds_share(name):
    for effects in results(name):
        assert effects.location in LOCATIONS, effects.text
        assert {*effects.severed, *(at for _, at in effects.injuries)} <= {effects.location}, effects.text


@each_table
def test_every_result_is_one_sentence_that_shows_players_no_figures(name):
    for effects in results(name):
        assert re.fullmatch(r"[A-Z][A-Za-z ,'-]+\.", effects.text)


def test_no_two_sentences_are_the_same():
    sentences = [effects.text for effects in results(*BUILT_IN)]
    assert len(set(sentences)) == len(sentences)


@each_table
def test_every_result_can_be_typed_as_it_is_written(name):
    for effects in results(name):
        assert harm(read_effects(write_effects(effects))) == harm(effects)


@each_table
def test_a_table_is_plain_ascii_so_that_any_spreadsheet_opens_it(name):
    assert source(name).isascii()
    assert source(name).startswith("Roll,A,B,C,D,E\n")


def test_a_table_that_is_not_built_in_is_refused():
    with pytest.raises(Refusal, match=r"'slush'.*Did you mean slash"):
        built_in("slush")
