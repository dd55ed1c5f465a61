"""The templates and styles that the report, the GM screen and the players' view share."""

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from events.text import number, signed
from projections.board import labels
from projections.board.status import CombatantStatus

if TYPE_CHECKING:
    from jinja2 import Environment, Template


def asset(name: str) -> str:
    return files(__name__).joinpath("static", name).read_text(encoding="utf-8")


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = (
        asset,
        labels.cells,
        labels.heading,
        labels.on_show,
        labels.folded_away,
        labels.first_conflicts,
        labels.further_conflicts,
        labels.condition_labels,
        labels.share_left,
    )
    environment.globals |= {helper.__name__: helper for helper in helpers}
    environment.filters |= {
        "number": number,
        "signed": signed,
        "percent": lambda chance: f"{chance:.0%}" if not 0 < chance < 0.005 else "<1%",
    }
    environment.tests["known"] = lambda who: isinstance(who, CombatantStatus)
    return environment


def template(name: str) -> "Template":
    return _environment().get_template(name)
