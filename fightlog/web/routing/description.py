"""The OpenAPI description, made from the route table and its handlers' types."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version
from types import NoneType, UnionType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from msgspec import Meta, defstruct
from msgspec.json import schema, schema_components
from msgspec.structs import fields

from fightlog.results import RoundReplay
from fightlog.web.access import SEEN
from fightlog.web.errors import Failure
from fightlog.web.routing.decoding import Number
from fightlog.web.routing.route import Route, takes
from fightlog.web.streams import Stream
from projections.board.status import CombatantStatus, FoeStatus, PlayersStatus, Status
from projections.passages import Passage

_REFERENCE = "#/components/schemas/{name}"
_TEXT = {"schema": {"type": "string"}}
_HEADERS_TAKEN = {"/api/events": [{"name": "Last-Event-ID", "in": "header", "schema": schema(Number)}]}
_HEADERS_GIVEN = {"/api/status": {SEEN: {"description": "For a seat: what it may send as `seen`", **_TEXT}}}
_OF_A_FAILURE = {
    "WWW-Authenticate": {"description": "With a 401", **_TEXT},
    "Retry-After": {"description": "With a 429: the seconds to wait", **_TEXT},
}


def _either(*kinds: type) -> Any:
    choices = [{"$ref": _REFERENCE.format(name=kind.__name__)} for kind in kinds]
    return Annotated[Any, Meta(extra_json_schema={"anyOf": choices})]


# msgspec describes no union of Structs that have no tag, so the two types that hold one have stand-ins.
_list: Any = list
_OWN, _BOARD = {"combatants": _list[_either(CombatantStatus, FoeStatus)]}, _either(Status, PlayersStatus)
_STAND_INS = {
    PlayersStatus: defstruct(
        "PlayersStatus", [(each.name, _OWN.get(each.name, each.type)) for each in fields(PlayersStatus)]
    ),
    RoundReplay: defstruct(
        "Replay", [("title", str), ("before", _BOARD), ("passages", list[Passage]), ("after", _BOARD)]
    ),
    NoneType: defstruct("Nothing", []),
}


def description(promised: Sequence[Route], others: Sequence[Route]) -> dict[str, Any]:
    """In OpenAPI 3.1, whose schemas are JSON Schema."""
    # Types that share a name are told apart only if they are described together, so these are filled in last.
    blanks: list[tuple[Any, dict[str, Any]]] = [(FoeStatus, {})]

    def content(*kinds: Any) -> dict[str, Any]:
        is_stream = get_origin(kinds[0]) is Stream
        parts = (get_args(kind) if is_stream or isinstance(kind, UnionType) else [kind] for kind in kinds)
        choices: dict[Any, dict[str, Any]] = {_STAND_INS.get(one, one): {} for some in parts for one in some}
        blanks.extend(choices.items())
        first, *more = choices.values()
        media = "text/event-stream" if is_stream else "application/json"
        return {"content": {media: {"schema": {"anyOf": [first, *more]} if more else first}}}

    paths: dict[str, dict[str, Any]] = {}
    for route in (*promised, *others):
        method, path = route.method, route.path.replace(":path", "")
        handlers = [each for each in (route.for_gm, route.for_seat) if each]
        given, taken = [get_type_hints(each)["return"] for each in handlers], takes(handlers[0])
        who = "Open to a seat." if route.for_seat else "Only for the GM."
        answer = {"headers": _HEADERS_GIVEN.get(path, {}), **content(*given)}
        paths.setdefault(path, {})[method.lower()] = {
            "summary": route.summary,
            "description": who if route in promised else f"{who} It may change in any release.",
            "x-may-change": route not in promised,
            **(
                {"requestBody": {"required": True, **content(taken)}}
                if method == "POST"
                else {"parameters": list(_parameters(path, taken))}
            ),
            "responses": {
                "200": {"description": route.summary, **answer},
                "default": {"description": "Nothing was done", "headers": _OF_A_FAILURE, **content(Failure)},
            },
        }
    found, components = schema_components([kind for kind, _ in blanks], ref_template=_REFERENCE)
    for (_, blank), filled in zip(blanks, found, strict=True):
        blank.update(filled)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Fightlog", "version": version("fightlog")},
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
        "security": [{}, {"token": []}],
    }


def _parameters(path: str, shape: Any) -> Iterator[dict[str, Any]]:
    for each in fields(shape):
        key, kind = each.encode_name, schema(each.type)
        place = {"in": "path", "required": True} if f"{{{key}}}" in path else {"in": "query"}
        yield {"name": key, **place, "schema": kind.get("anyOf", [kind])[0]}  # without its `| None`
    yield from _HEADERS_TAKEN.get(path, [])
