"""Our own small tables of trauma and motivations."""

# By the highest total that gives it.
TRAUMAS = {
    4: "the shakes, until a night's sleep",
    6: "starts at every noise",
    8: "nightmares of this place",
    10: "can't bear to be alone in the dark",
    12: "a terror of whatever did this",
    14: "loses hours, and can't say where",
    16: "trusts nobody, not even friends",
}
WORST_TRAUMA = "a broken mind, which only long care may mend"

# A d6 for each.
MOTIVATIONS = {
    "goal": (
        "pay off a debt",
        "clear the family name",
        "find a lost sister",
        "own an inn",
        "see the sea",
        "ruin a rival",
    ),
    "relationship": (
        "an ailing mother",
        "an old sergeant",
        "a runaway apprentice",
        "a jealous patron",
        "a twin",
        "a dog",
    ),
    "vice": ("drink", "dice", "boasting", "light fingers", "a short temper", "idle curiosity"),
}


def trauma_for(total: int) -> str:
    return next((trauma for most, trauma in TRAUMAS.items() if total <= most), WORST_TRAUMA)
