"""One cell of a critical table: its notation, its words and its branches, and what is in doubt."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.notation import one_line, read_cell, read_effects, write_effects
from events.conditions.effects import Effects
from events.errors import Refusal
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.formats.values import normalise, quoted_list
from fightlog.readers.tables import words
from fightlog.readers.tables.words import GEAR, read_sentence, sentences

_WEARS = r"(?:(?:the )?(?:foe|target|he|she|it) )?(?:has |wears |(?:is )?wearing )?"
_WITHOUT = rf"without |w/o |if {_WEARS}no |no (?=[^.,:]*:)|un(?=(?:armou?red|covered):)"
_WITH = rf"with |w/(?!o\b) ?|if {_WEARS}|(?P<bare>{_WEARS})(?=(?:{GEAR}):)"
# What opens a branch. "With" is an everyday word, so it counts only before a colon or a piece of gear.
_BRANCH = re.compile(
    rf"(?i)(?<!\w)(?:(?:(?P<without>{_WITHOUT})|{_WITH})(?:an? |any )?"
    rf"(?P<cover>(?:[^\W\d]+ ){{0,2}}(?:{GEAR})\b|[^\W\d]+(?: [^\W\d]+){{0,2}}(?=: ))"
    r"|(?P<otherwise>without(?: it| one| them)?(?= ?(?:[:,.]|$))|w/o|if not|otherwise|(?<![a-z] )else)"
    r"|with (?:it|one|them)(?=\.|$))(?!\w) ?[:,]?"
)
_HITS = re.compile(r"\+[0-9]* ?H(?![A-Za-z])|(?i:hits):")
_BONUS_FOR_ROUNDS = re.compile(r"(?<![\w:.])([0-9]+)(\( ?\+ ?[0-9]+ ?\))")
_COUNT_ADRIFT = re.compile(r"(?<![0-9∑])(?<![0-9] )[π∑∏∫]++ [0-9]++(?= ?(?:$|[-–+.,;]))")
# A cell that says one thing twice, in words and in notation, may not use the same key for it.
_SAME_KIND = {"no-parry": "stunned", "penalty": "injury", "dead": "dies"}


class Given(NamedTuple):
    """What a table gives for a cell outside its prose, as in a column for each effect."""

    effects: Sequence[str] = ()  # in our notation
    doubts: Sequence[str] = ()


def understand(text: str, given: Given, uncovered: Given | None = None, cover: str = "") -> Effects:
    """With `uncovered`, it is an either/or cell whatever its prose says, and `given` is for the covered."""
    text = one_line(text)
    found = _branches(text)
    if not found and uncovered is None:
        return _effects(text, given)
    named, if_covered, if_not, doubts = found or (cover, text, text, [])
    cover = re.sub("(?i)^(?:covered|armou?red)?$", "armour", one_line(cover or named))
    first, second = (
        replace(_effects(prose, Given(own.effects, [*own.doubts, *doubts])), cover=cover)
        for prose, own in ((if_covered, given), (if_not, uncovered or given))
    )
    return replace(first, covered=True, uncovered=second)


def _branches(text: str) -> tuple[str, str, str, list[str]] | None:
    """The cover, the cell as it reads with and without that, and doubts. What comes first is for both."""
    openings = list(_BRANCH.finditer(text))
    sides = [not (each["without"] or each["otherwise"]) for each in openings]
    if not any(each["cover"] for each in openings) or len(set(sides)) != len(sides):
        return None
    starts = [*(each.start() for each in openings[1:]), len(text)]
    parts = [text[each.end() : end].strip() for each, end in zip(openings, starts, strict=True)]
    before, after, has_colon = text[: openings[0].start()], "", openings[-1][0].endswith(":")
    if len(parts) == 1 and not _is_a_branch_alone(openings[0]):
        return None
    if len(parts) == 2 and re.match(r"\.|$", parts[1]) and not has_colon:  # +3H with a helmet, +8H without
        *earlier, first = sentences(before.strip())
        parts, before, after = [f"{first}.", f"{parts[0].lstrip(';. ')}."], " ".join(earlier), parts[1][1:]
    elif not has_colon and (len(parts) == 1 or len(sentences(parts[0])) == 1):
        parts[-1], *rest = sentences(parts[-1])
        after = " ".join(rest)
    if not any(map(_holds_effects, parts)):
        return None
    own = {
        side: re.sub("^[a-z]", lambda first: first[0].upper(), part)
        for side, part in zip(sides, parts, strict=True)
    }
    covered, uncovered = (f"{before} {own.get(side, '')} {after}" for side in (True, False))
    # Notation after branches that are told in words is plainly for both.
    is_plain = not (read_sentence(after).effects or any(map(_has_notation, parts)))
    shared = [] if is_plain else [after]
    if re.match(r"(?i)w[^:]*,$", openings[0][0]) and before[-1:] == " ":
        shared.append(sentences(before)[-1].strip())
    doubts = [f"{quote_input(each)} is taken for both branches." for each in shared if _holds_effects(each)]
    return next(each["cover"] for each in openings if each["cover"]), covered, uncovered, doubts


def _is_a_branch_alone(opening: re.Match[str]) -> bool:
    """With no second branch, "Struck with a shield +5H" and "With ease: +5H" are only prose."""
    if opening["bare"] is not None or not re.search(GEAR, opening["cover"], re.IGNORECASE):
        return False
    is_mid_clause = re.search(r"[a-z] $", opening.string[: opening.start()])
    return not (is_mid_clause and opening[0].lower().startswith("with"))


def _holds_effects(text: str) -> bool:
    return _has_notation(text) or bool(read_sentence(text).effects)


def _has_notation(text: str) -> bool:
    try:
        return write_effects(read_cell(text)) != "none"
    except Refusal:
        return True


def _effects(text: str, given: Given) -> Effects:
    try:
        effects, doubts = _read(text, given.effects)
    except Refusal as refusal:
        effects = replace(read_effects(" ".join(given.effects) or "none"), text=one_line(text))
        doubts = [f"{str(refusal).partition(' Write effects as')[0]} Its text is kept as prose."]
    return replace(effects, doubt=" ".join([*given.doubts, *doubts]))


def _read(text: str, given: Sequence[str]) -> tuple[Effects, list[str]]:
    doubts = [
        f"{quote_input(match[0])} counts for the next attack only."
        for match in _BONUS_FOR_ROUNDS.finditer(text)
        if match[1] != "1"
    ]
    text = re.sub(r" ?\(([-+][0-9]+ [a-z][^()]*)\)", r", \1", _BONUS_FOR_ROUNDS.sub(r"\2", text))
    text = re.sub(r"\b(hits|bleed|stunned): (?=[0-9])", r"\1:", re.sub("[∏Π][∑Σ]", "∑∏", text))
    doubts += [f"In {quote_input(each)}, the figure is not used." for each in _COUNT_ADRIFT.findall(text)]
    written = sentences(text)
    if len(written) > limits.CRITICAL_SENTENCES:
        raise Refusal(f"It is past the limit of {limits.CRITICAL_SENTENCES} sentences.")
    notated = read_cell(text)
    for each in written:
        is_a_choice = " or " in each and sum(map(_has_notation, each.split(" or "))) > 1
        if is_a_choice or (words.CONDITION.search(each) and _has_notation(each)):
            raise Refusal(f"{quote_input(each)} depends on something that is not tracked.")
    read = [(each, read_sentence(each)) for each in sentences(notated.text)]
    in_words = [effect for _, said in read for effect in said.certain(text)]
    in_words = [each for each in in_words if each != "dead" or not any("dies:" in e for e in in_words)]
    times = Counter(each.partition(":")[0] for each in in_words) | Counter(hits=len(_HITS.findall(text)))
    doubts += [f"It gives {key} more than once, and they are added up." for key in times if times[key] > 1]
    if unsure := [each for each in written if words.LIKE_A_CONDITION.search(each) and _holds_effects(each)]:
        doubts.append(f"{quoted_list(unsure)} may hold only for some foes.")
    taken = list(given)
    for source in (write_effects(notated).removesuffix("none").split(), words.within_the_stun(in_words)):
        before = _sizes(taken)
        taken += [each for each in source if _kind(each) not in before]
        if clashes := [kind for kind, size in _sizes(source).items() if before.get(kind, size) != size]:
            doubts.append(f"It gives two figures for {clashes[0]}, and {before[clashes[0]]} is used.")
    sizes = {"".join(each) for each in words.NARROW_PENALTY.findall(normalise(text))}
    if narrow := [each for each in taken if _kind(each) == "injury" and each.split(":")[1] in sizes]:
        taken = [each for each in taken if each not in narrow]
        doubts.append(f"The −{narrow[0].split(':')[1]} is not to all actions, so it is not applied.")
    kinds = set(_sizes(taken))
    untaken = [each for each, said in read if said.hints_at_more(kinds) or {*_sizes(said.effects)} - kinds]
    if untaken:
        doubts.append(f"{quoted_list(untaken)} may hold an effect that is not applied.")
    prose = " ".join(each for each, said in read if not said.is_all_effects or doubts)
    return replace(read_effects(" ".join(taken) or "none"), text=prose), doubts


def _kind(effect: str) -> str:
    key = effect.partition(":")[0]
    return _SAME_KIND.get(key, key)


def _sizes(effects: Sequence[str]) -> dict[str, int]:
    """How much there is of each kind."""
    sizes = dict.fromkeys(map(_kind, effects), 0)
    for each in effects:
        sizes[_kind(each)] += sum(map(int, re.findall("[0-9]+", each)[:1]))
    return sizes
