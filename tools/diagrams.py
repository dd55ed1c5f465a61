"""Draws the two machines for the manual: `python -m tools.diagrams docs/machines.md`."""

import sys
from pathlib import Path
from types import ModuleType

from core.machines import health, stun
from core.machines.machine import Transition


def _diagram(table: tuple[Transition[str], ...], first: str) -> str:
    edges = [f"[*] --> {first}"]
    for trigger, sources, destination in table:
        label = trigger.removesuffix(f" {destination}")
        edges += [f"{source} --> {destination}: {label}".replace("-parry", "_parry") for source in sources]
    return "\n    ".join(["```mermaid\nstateDiagram-v2", *edges]) + "\n```"


def _essay(module: ModuleType) -> str:
    return (module.__doc__ or "").partition("\n\n")[2].strip()


def page() -> str:
    parts = [
        "# The stun and health machines",
        "`make docs` draws this page from `core/machines/`. [The rules](rules.md) give the triggers.",
        *("## Stun", _essay(stun), _diagram(stun.MACHINE.table, "none")),
        *("## Health", _essay(health), _diagram(health.MACHINE.table, "healthy")),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), encoding="utf-8")
