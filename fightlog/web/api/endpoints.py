"""The interface's routes, from which both the server and its OpenAPI description are made."""

from importlib.metadata import version
from re import findall
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, defstruct
from msgspec.json import schema_components
from msgspec.structs import fields
from starlette.requests import Request
from starlette.responses import Response

from fightlog.results import ActionChoice
from fightlog.web.access import Handler
from fightlog.web.answers import as_json
from fightlog.web.api import handlers
from fightlog.web.api.wire import Do, Done, Failure, SeatGiven, SeatRevoked, SeatWanted, Verdict, Why
from projections.board.status import CombatantStatus, FoeStatus, PlayersStatus, Status, WaitingShown
from projections.campaign.fights import FightRecord
from projections.forecasts.chances import Forecast
from projections.forecasts.review import Review
from projections.passages import Passage

_REFERENCE = "#/components/schemas/{name}"
_QUERIES: dict[str, dict[str, Any]] = {
    **{name: {"type": "boolean"} for name in ("players", "as_played")},
    **{name: {"type": "integer", "minimum": 0} for name in ("since", "at", "runs")},
    **{name: {"type": "string"} for name in ("fight", "encounter", "seed", "tactics", "foe_tactics")},
    "if": {"type": "array", "items": {"type": "string"}},
}
_TEXT = {"schema": {"type": "string"}}
_SEEN = {handlers.SEEN: {"description": "For a seat: what it may send as `seen`", **_TEXT}}
_RESUMING = {"name": "Last-Event-ID", "in": "header", "schema": _QUERIES["since"]}
_OF_A_FAILURE = {
    "WWW-Authenticate": {"description": "With a 401", **_TEXT},
    "Retry-After": {"description": "With a 429: the seconds to wait", **_TEXT},
}


def _either(*kinds: type) -> Any:
    """msgspec describes no union of types that have no tag."""
    choices = [{"$ref": _REFERENCE.format(name=kind.__name__)} for kind in kinds]
    return Annotated[Any, Meta(extra_json_schema={"anyOf": choices})]


_list: Any = list
_OWN = {"combatants": _list[_either(CombatantStatus, FoeStatus)]}
_PlayersStatus = defstruct(
    "PlayersStatus", [(each.name, _OWN.get(each.name, each.type)) for each in fields(PlayersStatus)]
)
_Board = _either(Status, PlayersStatus)
_Replay = defstruct(
    "Replay", [("title", str), ("before", _Board), ("passages", list[Passage]), ("after", _Board)]
)


class Endpoint(NamedTuple):
    route: str  # its method and its path
    summary: str
    gives: Any
    for_gm: Handler
    for_seat: Handler | None = None
    queries: tuple[str, ...] = ()
    takes: Any = None


async def _schema(request: Request) -> Response:
    return as_json(description())


_PLAYERS, _SINCE, _WHICH = ("players",), ("since", "players"), ("fight", "as_played", "players")
_STREAM = "GET /api/events"
ENDPOINTS = (
    Endpoint("GET /api/status", "The board", _Board, handlers.status, handlers.seat_status, _PLAYERS),
    Endpoint("GET /api/log", "The entries in force", list[Passage], handlers.log, handlers.seat_log, _SINCE),
    Endpoint(_STREAM, "Each entry as it is written", Passage, handlers.follow, handlers.follow, _SINCE),
    Endpoint("POST /api/do", "Carry out a line", Done, handlers.do, handlers.seat_do, takes=Do),
    Endpoint(
        "GET /api/actions/{name:path}",
        "What a combatant may do now",
        list[ActionChoice],
        handlers.actions,
        handlers.seat_actions,
        _PLAYERS,
    ),
    Endpoint(
        "GET /api/why/{question:path}", "Where it came from", Why, handlers.why, handlers.seat_why, _PLAYERS
    ),
    Endpoint("GET /api/replay", "A whole fight", _Replay, handlers.replay, handlers.replay, _WHICH),
    Endpoint("GET /api/replay/{round}", "One round", _Replay, handlers.replay, handlers.replay, _WHICH),
    Endpoint("GET /api/fights", "The fights in the file", list[FightRecord], handlers.fights),
    Endpoint(
        "GET /api/forecast",
        "The party's chances",
        Forecast,
        handlers.forecast,
        queries=("encounter", "at", "if", "runs", "seed", "tactics", "foe_tactics"),
    ),
    Endpoint(
        "GET /api/review",
        "A fight's chances, round by round",
        Review,
        handlers.review,
        handlers.review,
        ("fight", "players"),
    ),
    Endpoint("POST /api/seats", "Give a seat", SeatGiven, handlers.give_seat, takes=SeatWanted),
    Endpoint("DELETE /api/seats/{name:path}", "Revoke a seat", SeatRevoked, handlers.revoke_seat),
    Endpoint("GET /api/waiting", "What waits for an answer", list[WaitingShown], handlers.waiting),
    Endpoint("POST /api/waiting", "Allow or dismiss it", Done, handlers.settle, takes=Verdict),
    Endpoint("GET /api/schema", "This description", dict[str, Any], _schema, _schema),
)


def description() -> dict[str, Any]:
    """In OpenAPI 3.1, whose schemas are JSON Schema."""
    kinds = [Failure, Status, FoeStatus, _PlayersStatus]
    kinds += [kind for each in ENDPOINTS for kind in (each.gives, each.takes) if kind]
    found, components = schema_components(kinds, ref_template=_REFERENCE)
    schemas = {id(kind): schema for kind, schema in zip(kinds, found, strict=True)}

    def content(kind: Any, media: str = "application/json") -> dict[str, Any]:
        return {"content": {media: {"schema": schemas[id(kind)]}}}

    paths: dict[str, dict[str, Any]] = {}
    for each in ENDPOINTS:
        method, path = each.route.replace(":path", "").split()
        answer = content(each.gives, "text/event-stream") if each.route == _STREAM else content(each.gives)
        if each.for_seat is handlers.seat_status:
            answer["headers"] = _SEEN
        paths.setdefault(path, {})[method.lower()] = {
            "summary": each.summary,
            "description": "Open to a seat." if each.for_seat else "Only for the GM.",
            "parameters": [
                *(
                    {"name": name, "in": "path", "required": True, **_TEXT}
                    for name in findall("{(.*?)}", path)
                ),
                *({"name": name, "in": "query", "schema": _QUERIES[name]} for name in each.queries),
                *([_RESUMING] if each.route == _STREAM else []),
            ],
            **({"requestBody": {"required": True, **content(each.takes)}} if each.takes else {}),
            "responses": {
                "200": {"description": each.summary, **answer},
                "default": {"description": "Nothing was done", "headers": _OF_A_FAILURE, **content(Failure)},
            },
        }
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
