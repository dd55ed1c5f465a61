"""What a corrected fight now holds, read from its exports."""

import re
from hashlib import sha256

from tests.trust.forging import stored


def draw(number, sides=100):
    """The engine's die under `option seed=1`, by the formula in docs/format.md."""
    return int.from_bytes(sha256(b"1:%d" % number).digest()) % sides + 1


def steps(fight):
    """Each stored step as last revised, by its number. It takes no account of undo."""
    found = {}
    for entry in stored(fight)[1:]:
        found |= {step["number"]: step for step in entry.get("revisions", [entry])}
    return found


def faces(fight, number, among="dice"):
    """Those that a step uses, or with `spare` those that it keeps aside, in the order rolled."""
    return [face for roll in steps(fight)[number].get(among, []) for face in roll.get("faces", [])]


def draws(fight):
    return stored(fight)[-1].get("draws", 0)


def flags(fight):
    """The kinds of flag on each step that has any."""
    kinds = {
        number: {flag["kind"] for flag in step.get("flags", [])} for number, step in steps(fight).items()
    }
    return {number: each for number, each in kinds.items() if each}


def conflicts(fight):
    return [conflict.entry for conflict in fight.status().conflicts]


def script(fight):
    return "".join(fight.export("script"))


def lines_about(reply, number):
    return [line for line in reply.lines if re.search(rf"\b[Ee]ntry {number}\b", line)]


def warnings_about(reply, number):
    return [line for line in lines_about(reply, number) if line.startswith("!")]
