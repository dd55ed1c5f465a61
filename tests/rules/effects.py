"""The notation written, so that its reading can be checked both ways."""


def write_effects(effects):
    """Write effects in our words, leaving out their prose."""
    tokens = [
        effects.hits and f"hits:{effects.hits}",
        *(f"{level}:{rounds}" for level, rounds in effects.stuns),
        effects.bleed and f"bleed:{effects.bleed}",
        *(f"injury:{penalty}:{location}".rstrip(":") for penalty, location in effects.injuries),
        *(f"penalty:{penalty}:{rounds}" for penalty, rounds in effects.penalties),
        effects.bonus and f"bonus:{effects.bonus}",
        *(f"severed:{limb}" for limb in effects.severed),
        effects.dies and f"dies:{effects.dies}",
        effects.dead and "dead",
        effects.location and f"at:{effects.location}",
    ]
    return " ".join(str(token).replace(" ", "-") for token in tokens if token) or "none"
