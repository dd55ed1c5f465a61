"""Effects as they are typed, in our words (`bleed:2`) or Rolemaster shorthand (`2∫`)."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from itertools import pairwise

from events.conditions.effects import STUN_LEVELS, Effects, StunLevel
from events.errors import Refusal
from events.syntax import MOST
from events.text import quote_input

MOST_PENALTY = 999
MOST_EFFECTS = 40
LONGEST_TEXT = 2000
LONGEST_LOCATION = 30

EXAMPLES: dict[str, str] = {
    "hits": "hits:5",
    **{level: f"{level}:2" for level in STUN_LEVELS},
    "bleed": "bleed:2",
    "injury": "injury:10:leg",
    "penalty": "penalty:10:6",
    "bonus": "bonus:20",
    "severed": "severed:arm",
    "dies": "dies:6",
    "dead": "dead",
    "at": "at:leg",
}
_ADVICE = "Write effects as hits:5 stunned:2 bleed:2 injury:10:leg, or as +5H 2∑ 2∫ (-10)."

# One character for one, so that a place in the plain copy is the same place in the original.
# İ is here because its lower case is two characters, of which one is no letter.
_PLAIN = str.maketrans("ΣΠİ‐‑‒–—―−", "∑∏I-------")
_SEPARATORS = " ,;-"
_SYMBOLS = {"π": "must-parry", "∑": "stunned", "∑∏": "no-parry", "∏": "no-parry", "∫": "bleed"}

_KEY = "|".join(EXAMPLES)
_COUNTED = "|".join(("hits", *STUN_LEVELS, "bleed", "bonus", "dies"))
_LETTER = r"[^\W\d_π]"
_PLACE = rf"{_LETTER}++(?:[-_'’](?!(?ai:{_KEY})\b){_LETTER}++)*+"
_OUR_WORDS = rf"""
    (?ai:{_COUNTED}):\+?[0-9]++
    | (?ai:injury):-?[0-9]++(?::{_PLACE})?
    | (?ai:penalty):-?[0-9]++:[0-9]++
    | (?ai:severed|at):{_PLACE}
    | (?ai:dead)
"""
# These two are compiled on first use, by `re`, since most commands read no effects.
_TOKEN = rf"""(?x)
    (?<!{_LETTER})(?<!:)(?P<words>{_OUR_WORDS})(?![\w∑∏∫]|:\S|\.[0-9])
    | \+(?P<hits>[0-9]*+)\ ?H(?!{_LETTER})
    | (?<![0-9])(?<![0-9]\.)(?:
        (?:(?P<count>[0-9]++)\ ?)?(?P<symbol>∑∏|[π∑∏∫])
        | (?P<rounds>[0-9]*+)\(\ ?-\ ?(?P<penalty>[0-9]++)\ ?\)
        | \(\ ?(?P<parries>[0-9]*+)\ ?π\ ?-\ ?(?P<hindrance>[0-9]++)\ ?\)
        | \(\ ?\+\ ?(?P<bonus>[0-9]++)\ ?\)
    )
"""
# Books also put a count after its symbol, or outside its brackets. A count that could belong to what
# follows, as the 2 of `∑2∫` does, is left to that.
_SYMBOL = "(?:∑∏|[π∑∏∫])"
_LAST_COUNT = rf"[0-9]++(?! ?{_SYMBOL}|[(\w]|\.[0-9])"
_BRACKETED = rf"""(?x)(?<![0-9:.])(?P<before>[0-9]*+)\(\ ?(?:
        (?P<symbol>(?:[0-9]++\ ?)?{_SYMBOL}[0-9]*+)(?:\ ?-\ ?(?P<penalty>[0-9]++))?
        | -\ ?(?P<penalty_first>[0-9]++)\ ?(?P<symbol_last>[0-9]*+{_SYMBOL})
    )\ ?\)(?P<after>{_LAST_COUNT.replace(" ", "[ ]")})?"""
_SYMBOLS_FIRST = rf"(?<![0-9∑])(?<![0-9] )(?:{_SYMBOL}[x×]?[0-9]++ ?)*{_SYMBOL}[x×]?{_LAST_COUNT}"
_PENALTY_FIRST = rf"(?<![0-9])(\( ?[-+] ?[0-9]++ ?\))[x×]?({_LAST_COUNT})"
# What is left in a cell's prose by a typing error in its notation.
_TYPING_ERROR = rf"""(?xi)[π∑∏∫] | \([-+] | [0-9]\($ | (?<!\w)\+?[0-9]++h\b | {_LETTER}:[-+]?\w
    | \b(?:{_KEY}):(?:\S|\ [-+]?[0-9]|\ ?$)"""


def read_effects(text: str) -> Effects:
    """Read text that is all notation. Effects of one kind add up; `none` is no effect."""
    plain = _in_usual_order(one_line(text)).translate(_PLAIN).removesuffix(".")
    if plain.casefold() == "none":
        return Effects()
    tokens = list(re.finditer(_TOKEN, plain))
    for start, end in _gaps(tokens, len(plain)):
        if rest := plain[start:end].lstrip(_SEPARATORS):
            raise _not_an_effect(plain, end - len(rest))
    if not tokens:
        raise Refusal(f"No effect is given, not even `none`. {_ADVICE}")
    return _as_effects(tokens)


def read_cell(text: str) -> Effects:
    """Read a critical table's cell: prose, with notation anywhere in it.

    `dead` is the one token that is also a word, so it is notation only where it stands apart from any
    sentence ("The skull splits. dead", not "The arm goes dead"). A typing error in the notation is refused.
    """
    cell = _in_usual_order(one_line(text))
    plain = cell.translate(_PLAIN)
    if plain.strip(_SEPARATORS).casefold() in ("", "none"):
        return Effects()
    found = list(re.finditer(_TOKEN, plain))
    around = pairwise(cell[start:end] for start, end in _gaps(found, len(plain)))
    tokens = [
        token
        for token, (before, after) in zip(found, around, strict=True)
        if token[0].casefold() != "dead" or _stands_apart(before, after)
    ]
    gaps = _gaps(tokens, len(plain))
    for start, end in gaps:
        _check_prose(plain, start, end)
    return _as_effects(tokens, _prose(cell[start:end] for start, end in gaps))


def write_effects(effects: Effects) -> str:
    """In our words, without their prose."""
    tokens = [
        effects.hits and f"hits:{effects.hits}",
        *(f"{level}:{rounds}" for level, rounds in effects.stuns),
        effects.bleed and f"bleed:{effects.bleed}",
        *(f"injury:{penalty}:{location}".rstrip(":") for penalty, location in effects.injuries),
        *(f"penalty:{penalty}:{rounds}" for penalty, rounds in effects.penalties),
        effects.bonus and f"bonus:{effects.bonus}",
        *(f"severed:{limb}" for limb in effects.severed),
        effects.dies and f"dies:{effects.dies}",
        effects.dead and "dead",
        effects.location and f"at:{effects.location}",
    ]
    return " ".join(str(token).replace(" ", "-") for token in tokens if token) or "none"


def one_line(text: str) -> str:
    """One line, with single plain spaces and nothing invisible."""
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"{quote_input(text)} is too long: effects take at most {LONGEST_TEXT} characters.")
    return " ".join("".join(char for char in text if char.isprintable() or char.isspace()).split())


def _in_usual_order(text: str) -> str:
    """With each count before its symbol: `2(π-15)` becomes `(2π-15)`, and `∑3` becomes `3∑`."""
    if text.isascii() and "(" not in text:  # the built-in tables, which most attacks read
        return text
    rewrites: dict[str, Callable[[re.Match[str]], str]] = {
        _BRACKETED: _unbracketed,
        _SYMBOLS_FIRST: lambda run: re.sub(rf"({_SYMBOL})[x×]?([0-9]+)", r"\2\1", run[0]),
        _PENALTY_FIRST: lambda match: match[2] + match[1],
    }
    for pattern, rewrite in rewrites.items():
        for match in reversed(list(re.finditer(pattern, text.translate(_PLAIN)))):
            text = text[: match.start()] + rewrite(match) + text[match.end() :]
    return text


def _unbracketed(match: re.Match[str]) -> str:
    inner, penalty = match["symbol"] or match["symbol_last"], match["penalty"] or match["penalty_first"]
    symbol = inner.strip("0123456789 ")
    count, *others = re.findall("[0-9]+", f"{match['before']} {inner} {match['after'] or ''}") or ["1"]
    if others or (penalty and symbol == "∫"):
        return match[0]
    if not penalty:
        return f"{count}{symbol}"
    return f"({count}π-{penalty})" if symbol == "π" else f"{count}{symbol} {count}(-{penalty})"


def _gaps(tokens: list[re.Match[str]], length: int) -> list[tuple[int, int]]:
    """The spans before, between and after the tokens."""
    edges = [0, *(edge for token in tokens for edge in token.span()), length]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _not_an_effect(plain: str, position: int) -> Refusal:
    """Name the whole word around a fault."""
    word = re.split("[ ,;]", plain[:position])[-1] + re.split("[ ,;]", plain[position:])[0]
    close = get_close_matches(word.partition(":")[0].casefold()[:60], EXAMPLES, n=1)
    advice = f"Did you mean something like {EXAMPLES[close[0]]}?" if close else _ADVICE
    return Refusal(f"{quote_input(word)} is not an effect. {advice}")


def _stands_apart(before: str, after: str) -> bool:
    """Whether a word is clear of the prose that lies between it and its neighbouring tokens."""
    opens = not before.strip(_SEPARATORS) or bool(re.search(r"(?:[.!?…;–—][\"'”’)]? ?| - )$", before))
    if not after.translate(_PLAIN).strip(_SEPARATORS):
        return opens or before.rstrip().endswith(",")
    return opens and after.lstrip().startswith(".")


def _check_prose(plain: str, start: int, end: int) -> None:
    prose = plain[start:end]
    if error := re.search(_TYPING_ERROR, prose):
        raise _not_an_effect(plain, start + error.start())
    # Text that runs into a token, or a figure that has come adrift from one, as in `2π-15` or `6 (-10)`.
    if start and re.match(r"\w|[-+][0-9]| [-+][0-9]+(?: |$)", prose):
        raise _not_an_effect(plain, start + prose.startswith(" "))
    if end < len(plain) and re.search(r"[0-9] $" if plain[end] == "(" else r"\w$", prose):
        raise _not_an_effect(plain, end - 1)


def _prose(pieces: Iterable[str]) -> str:
    """Join what the tokens left, without the punctuation that only separated them."""
    kept = (piece for piece in pieces if any(char.isalnum() for char in piece))
    joined = " ".join(piece.strip(" ") for piece in kept)
    joined = re.sub(r"\( \)|\[ \]", "", joined)
    joined = re.sub(r"(?<![ ,;–—-])[ ,;–—-]* ([.,;!?])", r"\1", joined)
    joined = re.sub(r"^(?:[ .,;:)\]]|[–—−-](?![0-9]))+", "", " ".join(joined.split()))  # but not a minus
    return joined.rstrip(" ,;:–—−-([")


def _in_our_words(token: re.Match[str]) -> Iterator[str]:
    if token["words"]:
        yield token["words"].lower()
    elif token["hits"] is not None:
        if int(token["hits"] or 1):  # tables print +0H for a blow that does nothing
            yield f"hits:{token['hits'] or 1}"
    elif token["symbol"]:
        yield f"{_SYMBOLS[token['symbol']]}:{token['count'] or 1}"
    elif token["bonus"]:
        yield f"bonus:{token['bonus']}"
    elif token["hindrance"]:
        yield f"must-parry:{token['parries'] or 1}"
        yield f"penalty:{token['hindrance']}:{token['parries'] or 1}"
    elif token["rounds"]:
        yield f"penalty:{token['penalty']}:{token['rounds']}"
    else:
        yield f"injury:{token['penalty']}"


class _Values:
    """The tokens' values, by key."""

    def __init__(self, tokens: list[re.Match[str]]) -> None:
        if len(tokens) > MOST_EFFECTS:
            raise Refusal(f"That is {len(tokens)} effects. Give at most {MOST_EFFECTS} at once.")
        self.values: dict[str, list[list[str]]] = {}
        for token in tokens:
            for word in _in_our_words(token):
                key, *values = word.split(":")
                for index, value in enumerate(values):
                    is_penalty = index == 0 and key in ("injury", "penalty")
                    _check_value(value, MOST_PENALTY if is_penalty else MOST, token[0])
                self.values.setdefault(key, []).append([value.lstrip("+-") for value in values])

    def __getitem__(self, key: str) -> list[list[str]]:
        return self.values.get(key, [])

    def total(self, key: str) -> int:
        total = sum(int(amount) for (amount,) in self[key])
        _check_value(str(total or 1), MOST, f"{key}:{total}")
        return total


def _check_value(value: str, most: int, token: str) -> None:
    if value[0] not in "+-0123456789":
        if len(value) > LONGEST_LOCATION:
            raise Refusal(
                f"{quote_input(token)} is too long: a location has at most {LONGEST_LOCATION} letters."
            )
    elif not 1 <= abs(int(value)) <= most:
        raise Refusal(
            f"{quote_input(token)} is out of range. Give a number from 1 to {most}, or leave it out."
        )


def _as_effects(tokens: list[re.Match[str]], text: str = "") -> Effects:
    typed = _Values(tokens)
    location, *others = dict.fromkeys(place for (place,) in typed["at"]) or [""]
    if others:
        raise Refusal(
            f"Both at:{location} and at:{others[0]} are given. "
            f"Keep one, and give an injury elsewhere its own location, as in injury:10:{others[0]}."
        )
    levels: list[StunLevel] = [level for key in typed.values for level in STUN_LEVELS if level == key]
    return Effects(
        hits=typed.total("hits"),
        stuns=tuple((level, typed.total(level)) for level in levels),
        bleed=typed.total("bleed"),
        injuries=tuple((int(penalty), "".join(place) or location) for penalty, *place in typed["injury"]),
        penalties=tuple((int(penalty), int(rounds)) for penalty, rounds in typed["penalty"]),
        bonus=typed.total("bonus"),
        severed=tuple(limb for (limb,) in typed["severed"]),
        dies=min((int(rounds) for (rounds,) in typed["dies"]), default=0),
        dead=bool(typed["dead"]),
        location=location,
        text=text,
    )
