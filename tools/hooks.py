"""Lists every hook in its order for the manual: `python -m tools.hooks docs/hooks.md`."""

import sys
from pathlib import Path
from typing import Any

from core import hooks
from core.engine import decision
from core.engine.decision import HookPoint
from core.rulebook import STANDARD
from tools.reference import table

_INTRODUCTION = """\
# Hooks and their order

`make docs` writes this page from the rulebook. `core/hooks.py` says what each point's functions are given.
A new hook takes any number that is free at its point. A module's hooks run only while the module is on.
"""


def page() -> str:
    named = vars(decision) | vars(hooks)
    rows = [
        (f"`{name}`: {point.name}", _in_order(point))
        for name, point in named.items()
        if isinstance(point, HookPoint)
    ]
    return f"{_INTRODUCTION}\n{table(('Point', 'Order, rule and function'), rows)}\n"


def _in_order(point: HookPoint[Any]) -> str:
    listed = STANDARD.listed_hooks.get(point, ())
    return "<br>".join(f"{hook.order} {rule.name}: `{hook.function.__name__}`" for hook, rule, _ in listed)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), encoding="utf-8", newline="\n")
