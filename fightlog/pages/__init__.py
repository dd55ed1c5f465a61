"""The templates, styles and scripts that the report and the served pages share."""

import re
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

import msgspec

from events.text import number
from projections.board import labels

if TYPE_CHECKING:
    from jinja2 import Environment, Template


def asset(name: str) -> str:
    return files(__name__).joinpath("static", name).read_text(encoding="utf-8")


def one_script(*names: str) -> str:
    """Modules joined into one, for a page that may load nothing. Each comes after those that it imports."""
    return "\n".join(re.sub(r"(?m)^import [^;]*;\n", "", asset(name)) for name in names)


def embedded(value: object) -> str:
    """JSON that is safe inside a script element, whatever its texts hold."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")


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
        one_script,
        embedded,
        labels.cells,
        labels.on_show,
        labels.first_conflicts,
        labels.further_conflicts,
    )
    environment.globals |= {helper.__name__: helper for helper in helpers}
    environment.filters["number"] = number
    return environment


def template(name: str) -> "Template":
    return _environment().get_template(name)
