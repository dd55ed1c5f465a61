"""JSON, JSON Lines and TOML, as plain lists and dictionaries."""

import re
import tomllib
from collections import Counter
from typing import Any

import rapidjson

from events.errors import Refusal
from events.text import printable, quote_input
from fightlog.readers import limits

_JSON_START = re.compile(
    r'(?:\s|//.*+|/\*(?s:.*?)\*/)*+(?:\{|\[\s*(?:[{\]]|/[/*]|\[\s*[\[{]|\[\s*"[^"\n]*"\s*,))'
)
_TOML_START = re.compile(r"""(?:\s|\#.*+)*+(?:\[.+\]|(?!sep=)[\w"'“”. -]++\s*=)""")
_TOML_PAIR = re.compile(r"""^(?!sep=)[\w"'“”. \t\xa0-]++=""", re.MULTILINE)
_LONG_DOTTED_KEY = re.compile(rf"^(?:[^.=#\n]*+\.){{{limits.NESTING}}}", re.MULTILINE)
# Where one value ends and the next begins, in JSON Lines or in files that were joined end to end.
_END_OF_VALUE = re.compile(r"[\]}](?= *+\n\s*+[\[{])|^[\]}](?=[\[{])", re.MULTILINE)
_JSON_ERROR = re.compile(r"Parse error at offset (\d+): (.*)")
# A line with curly quotes or a minus sign, and no straight quotes that they could lie between.
_FROM_WORD_PROCESSOR = re.compile(r'^[^"“”−\n]*+[“”−][^"\n]*+$', re.MULTILINE)
_AS_TYPED = str.maketrans("“”−", '""-')


def is_json(text: str) -> bool:
    return bool(_JSON_START.match(text))


def is_toml(text: str) -> bool:
    return bool(_TOML_START.match(text) and _TOML_PAIR.search(text))


def read_json(text: str, source: str) -> Any:
    """One value, or a list of them if the text holds several. Comments and trailing commas are allowed."""
    array = "[" + _END_OF_VALUE.sub(r"\g<0>,", _as_typed(text).rstrip()) + "\n]"
    try:
        values = _Decoder(parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS)(array)
    except rapidjson.JSONDecodeError as error:
        offset, cause = _JSON_ERROR.findall(str(error))[0]
        line = array[:-2].encode().count(b"\n", 0, int(offset)) + 1
        cause = cause.replace("Invalid encoding", "A missing quote, or a line break,")
        raise Refusal(f"{source}, line {line}: this is not valid JSON. {cause}") from None
    except KeyError as error:
        raise Refusal(f"{source} gives {quote_input(error.args[0])} twice in one object. Keep one.") from None
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError:
        raise Refusal(f"{source} holds a number that is far too long.") from None
    return _check_limits(values[0] if len(values) == 1 else values, source)


def read_toml(text: str, source: str) -> dict[str, Any]:
    if _LONG_DOTTED_KEY.search(text):  # tomllib takes quadratic time over a key like a.b.c.d…
        raise _too_deep(source)
    try:
        document = tomllib.loads(_as_typed(text))
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:
        raise Refusal(f"{source} is not valid TOML: {printable(str(error))[:200]}.") from None
    _check_limits(document, source)
    return document


def _as_typed(text: str) -> str:
    """With the plain spaces, quotes and minus signs that JSON and TOML insist on."""
    text = text.replace("\xa0", " ").replace("\t", " ")
    return _FROM_WORD_PROCESSOR.sub(lambda line: line[0].translate(_AS_TYPED), text)


class _Decoder(rapidjson.Decoder):
    """Raises `KeyError` for a key that is given twice, where the last would otherwise win."""

    def start_object(self) -> list[tuple[str, Any]]:
        return []

    def end_object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(result := dict(pairs)) < len(pairs):
            raise KeyError(Counter(name for name, _ in pairs).most_common(1)[0][0])
        return result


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
