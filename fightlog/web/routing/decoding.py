"""A request as the Struct that its handler takes: a POST's body, or else the path and the query."""

import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import FieldInfo, fields
from starlette.exceptions import HTTPException
from starlette.requests import Request

from events.text import quote_input
from fightlog.readers.limits import FILE_BYTES, MEGABYTE
from fightlog.web.access import is_set

Number = Annotated[int, Meta(ge=0)]


async def decoded(request: Request, shape: type[Struct]) -> Struct:
    if request.method == "POST":
        return await _from_body(request, shape)
    given = {**request.query_params, **request.path_params}

    def value(field: FieldInfo, key: str) -> object:
        if field.type is bool:
            return is_set(request, key)
        if field.type == tuple[str, ...]:
            return tuple(request.query_params.getlist(key))
        if field.type in (str, str | None):
            return given[key]
        if field.type in (float, float | None):
            return _decimal_in(key, given[key])
        return number_in(key, given[key], field.type, 404 if key in request.path_params else 400)

    present = (each for each in fields(shape) if each.encode_name in given)
    return shape(**{each.name: value(each, each.encode_name) for each in present})


def number_in(key: str, text: str, kind: Any = Number, status: int = 400) -> int:
    try:  # Python refuses to read thousands of digits
        number: int = msgspec.convert(int(text) if re.fullmatch("-?[0-9]{1,20}", text) else text, kind)
    except msgspec.ValidationError:
        raise HTTPException(
            status, f"`{key}` is a whole number from 0 up, and {quote_input(text)} is not."
        ) from None
    return number


def _decimal_in(key: str, text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise HTTPException(400, f"`{key}` is a number, and {quote_input(text)} is not.") from None


async def _from_body(request: Request, shape: type[Struct]) -> Struct:
    # A browser sends JSON across sites only after a CORS preflight, which this server never grants.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "Send JSON.")
    has_a_file = "data" in shape.__struct_fields__  # which comes as Base64
    limit = MEGABYTE + has_a_file * FILE_BYTES * 4 // 3
    too_large = HTTPException(
        413, f"That is larger than the limit of {min(limit, FILE_BYTES) // MEGABYTE} MB."
    )
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared[:18]) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise HTTPException(400, f"That request can't be read: {error}") from None
