"""Draws the two machines for the manual: `python -m tools.diagrams docs/machines.md`."""

import sys
from pathlib import Path

from core import machines
from core.machines import HEALTH_TRANSITIONS, STUN_TRANSITIONS, Transition


def _diagram(table: tuple[Transition, ...], first: str) -> str:
    edges = [f"[*] --> {first}"]
    for trigger, sources, destination in table:
        label = trigger.removesuffix(f" {destination}")
        edges += [f"{source} --> {destination}: {label}".replace("-parry", "_parry") for source in sources]
    return "\n    ".join(["```mermaid\nstateDiagram-v2", *edges]) + "\n```"


def page() -> str:
    explanation = (machines.__doc__ or "").split("\n\n")[1:3]
    parts = [
        "# The stun and health machines",
        "`make docs` draws this page from `core/machines.py`. [The rules](rules.md) give the triggers.",
        *("## Stun", explanation[0], _diagram(STUN_TRANSITIONS, "none")),
        *("## Health", explanation[1], _diagram(HEALTH_TRANSITIONS, "healthy")),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), encoding="utf-8")
