"""Deaths, unconsciousness and penalties in a critical's prose: what is applied, and what is left over."""

import pytest

from core.rules.conditions.settling import KNOCKED_OUT, has_words_to_read
from tests.readers.tables.test_critical_cells import does, first, of_columns, of_metadata, of_one_cell

OUT = f"unconscious:{KNOCKED_OUT}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The skull caves in. She’s dead before she falls.", "dead"),
        ("Foe is killed.", "dead"),
        ("The spine parts, and the foe drops dead.", "dead"),
        ("He coughs once and dies.", "dead"),
        ("A thrust through the eye kills him outright.", "dead"),
        ("Foe is beheaded.", "dead"),
        ("You crush his windpipe and he dies instantly.", "dead"),
        ("A thrust through his eye, killed outright.", "dead"),
        ("Foe dies in 4 rounds. He is dead.", "dies:4"),
        ("Le abres el cráneo y muere al instante.", "dead"),
        ("El enemigo cae muerto.", "dead"),
        ("Muerte instantánea.", "dead"),
        ("Se desangra y muere en 3 asaltos.", "dies:3"),
        ("Foe is unconscious.", OUT),
        ("A rap on the jaw knocks her out.", OUT),
        ("Foe is knocked out and dies in 6 rounds.", f"{OUT} dies:6"),
        ("Cae inconsciente y muere en 3 asaltos.", f"{OUT} dies:3"),
        ("A rip. Hits +6, Bleed 2", "hits:6 bleed:2"),
        ("A rip. hits: 6, bleed: 2", "hits:6 bleed:2"),
        ("A rip. 7 hits, 2 bleed", "hits:7 bleed:2"),
        ("Se tambalea y cae inconsciente.", OUT),
        ("Foe is at -20.", "injury:20"),
        ("His ribs crack and he fights at -15 for 3 rounds.", "penalty:15:3"),
        ("The pain gives -30 to all actions.", "injury:30"),
        ("All actions are at -10.", "injury:10"),
        ("Foe is at -20, and loses his hearing.", "injury:20"),
        ("A rip. hits+4, bleed3, stun2", "hits:4 bleed:3 stunned:2"),
        ("A rip. HITS+4 bleed+1; injury-15", "hits:4 bleed:1 injury:15"),
    ],
)
def test_what_is_plainly_said_of_the_foe_is_applied(text, expected):
    assert does(first(of_one_cell(text))) == set(expected.split())


@pytest.mark.parametrize(
    "text",
    [
        *("The arm goes dead.", "Foe is dead tired.", "He thinks he is dead.", "Foe's horse is killed."),
        *("Foe's horse is killed instantly.", "His companion dies at once.", "Her mount dies in 2 rounds."),
        *(
            "You spear his steed. It dies instantly.",
            "Su montura muere en el acto.",
            "His mount is stunned 2 rounds.",
        ),
        *("Unaided, he dies.", "With a longer blade, he is dead.", "A hand higher and he is dead."),
        *(
            "On a roll of 91-100, foe dies.",
            "Against ghosts, foe is killed.",
            "Failing a check, foe is unconscious.",
        ),
        *(
            "Foe is unconscious. He wakes in 3 rounds.",
            "When climbing, foe is at -30.",
            "In melee, foe is at -30.",
        ),
        *("An ear splits, and for hearing he is at -50.", "Foe is at -25, but only to see."),
        *("Foe is at -20. This counts only for Perception.", "To spot anything, he is at -30."),
        *("He lasts an hour, and he dies.", "Foe bleeds for 3 rounds and dies.", "He is dead before dawn."),
        *("The blow nearly kills him.", "If foe is small, he is dead.", "The torch gutters and dies."),
        *("Si no lleva yelmo, muere en el acto.", "No muere en el acto.", "Casi queda inconsciente."),
        *("Sin casco, queda inconsciente.", "Muere en seis asaltos.", "El brazo queda muerto."),
        *("Two teeth are knocked out.", "Er ist sofort tot.", "Он падает замертво.", "敵は即死する。"),
        *("She sees at -30.", "His sense of smell is at -50.", "Foe is at -25 to climb.", "Foe runs at -20."),
        *("Foe is at -20 with that arm.", "Perception -20 for 3 rounds.", "-10 to all missile attacks."),
        *("Ears ring (-40 to hearing).", "Ears ring. (-40) to hearing", "Hearing (-40)", "A rip. stun25"),
    ],
)
def test_anything_else_is_not_applied_and_waits_for_the_gm(text):
    effects = first(of_one_cell(f"+1H. {text}"))
    assert (does(effects), has_words_to_read(effects)) == ({"hits:1"}, True)
    assert text.split()[0].rstrip(".") in effects.text


@pytest.mark.parametrize(
    "data",
    [
        of_metadata({"HP": 3, "PE": {"VALUE": -30}}, text="An eye swells, and she sees at -30."),
        of_metadata({"HP": 3, "PE": {"VALUE": -30}}, text="Le zumban los oídos: -30 a la percepción."),
    ],
    ids=range(2),
)
def test_a_penalty_among_the_figures_is_not_applied_where_the_prose_narrows_it(data):
    assert (does(first(data)), "not to all actions" in first(data).doubt) == ({"hits:3"}, True)


def test_a_column_that_is_not_known_is_shown_in_full_and_not_applied():
    remark = "Should the foe be mounted, it is thrown from the saddle and trampled, for a further +9H"
    effects = first(of_columns(hits=2, Remarks=remark))
    assert (does(effects), remark in effects.doubt) == ({"hits:2"}, True)
