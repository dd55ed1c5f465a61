"""JSON, JSON Lines and TOML, as plain lists and dictionaries."""

import json
import re
from collections import Counter
from typing import Any

from events.errors import Refusal
from events.text import printable, quote_input
from fightlog.readers import limits

_JSON_START = re.compile(r'(?:\s|//.*+)*+(?:\{|\[\s*(?:[{\]]|//|\[\s*[\[{]|\[\s*"[^"\n]*"\s*,))')
_TOML_START = re.compile(r"""(?:\s|\#.*+)*+(?:\[.+\]|(?!sep=)[\w"'“”. -]++\s*=)""")
_TOML_PAIR = re.compile(r"""^(?!sep=)[\w"'“”. \t\xa0-]++=""", re.MULTILINE)
_LONG_DOTTED_KEY = re.compile(rf"^(?:[^.=#\n]*+\.){{{limits.NESTING}}}", re.MULTILINE)
# What people add to JSON by hand: // comments, trailing commas and non-breaking spaces. Strings are matched
# too, as group 1, so that they can be kept. The json5 package would take over 20 seconds for each megabyte.
_JSON_EXTRAS = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|//.*|,(?=\s*+[\]}])|\xa0')
_SPACE = re.compile(r"\s*")
_FROM_WORD_PROCESSOR = str.maketrans("“”\xa0−", '"" -')


def is_json(text: str) -> bool:
    return bool(_JSON_START.match(text))


def is_toml(text: str) -> bool:
    return bool(_TOML_START.match(text) and _TOML_PAIR.search(text))


def read_json(text: str, source: str) -> Any:
    """One value, or a list of them if the text holds several. Comments and trailing commas are allowed."""
    try:
        try:
            values = _json_values(text)
        except json.JSONDecodeError:
            text = text if '"' in text else text.translate(_FROM_WORD_PROCESSOR)
            values = _json_values(_JSON_EXTRAS.sub(lambda match: match[1] or " ", text))
    except json.JSONDecodeError as error:
        raise Refusal(f"{source}, line {error.lineno}: this is not valid JSON ({error.msg}).") from None
    except _DuplicateKey as error:
        raise Refusal(f"{source} gives {quote_input(str(error))} twice in one object. Keep one.") from None
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError:
        raise Refusal(f"{source} holds a number that is far too long.") from None
    return _check_limits(values[0] if len(values) == 1 else values, source)


def read_toml(text: str, source: str) -> dict[str, Any]:
    import tomllib

    if _LONG_DOTTED_KEY.search(text):  # tomllib takes quadratic time over a key like a.b.c.d…
        raise _too_deep(source)
    try:
        try:
            document = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            document = tomllib.loads(text.translate(_FROM_WORD_PROCESSOR))
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:
        raise Refusal(f"{source} is not valid TOML: {printable(str(error))[:200]}.") from None
    _check_limits(document, source)
    return document


class _DuplicateKey(Exception):
    pass


def _object_with_unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        raise _DuplicateKey(Counter(name for name, _ in pairs).most_common(1)[0][0])
    return result


def _json_values(text: str) -> list[Any]:
    decoder = json.JSONDecoder(object_pairs_hook=_object_with_unique_keys, strict=False)
    values, at = [], 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        value, at = decoder.raw_decode(text, space.end())
        values.append(value)
    return values


def _check_limits(document: Any, source: str) -> Any:
    """The document, unless it is nested too deeply or holds a huge number."""
    level = [document]
    for _ in range(limits.NESTING + 1):
        containers = [value for value in level if isinstance(value, dict | list)]
        if not containers:
            return document
        level = [
            inner for outer in containers for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
        # TOML's hexadecimal numbers can be longer than Python will print.
        if any(isinstance(value, int) and value.bit_length() > 256 for value in level):
            raise Refusal(f"{source} holds a number that is far too long.")
    raise _too_deep(source)


def _too_deep(source: str) -> Refusal:
    return Refusal(f"{source} is nested deeper than the limit of {limits.NESTING} levels.")
