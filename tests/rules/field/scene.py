"""A small field whose sums can be done in the head."""

from tests.support import events, play

# road ─ bridge ─ bank ─ wall ─ keep ─ tower
CHAIN = (
    "zone road; zone bridge next=road; zone bank next=bridge; zone wall next=bank; "
    "zone keep next=wall; zone tower next=keep"
)


def field(*parts, ann="", orc="", at="bridge", options=""):
    """Ann, who is active, and Bo are in the road, and Orc `at` a zone. All have OB 50 and DB 0."""
    return play(
        f"option criticals=manual partial=none seed=1 {options}",
        f"add Ann side=heroes {SHEET} {ann}; add Bo side=heroes {SHEET}; add Orc side=foes {SHEET} {orc}",
        f"{CHAIN}; place heroes road; place Orc {at}; start Ann Bo Orc",
        *parts,
    )


SHEET = "hp=900 ob=50 ranged-ob=50 db=0"


def terms(fight, line):
    """Of the line's last attack, by rule, besides the OB."""
    rolled = events(fight.do(line), "attack-resolved")[-1].sum
    return {term.rule: term.value for term in rolled.terms if term.rule != "ob"}


def places(fight):
    return {each.name: each.zone for each in fight.status().combatants}
