"""Effects that a critical's prose spells out, as in "Stunned 2 rounds", and prose that hints at one."""

import re
from typing import NamedTuple

from fightlog.readers.formats.values import normalise

GEAR = r"helm(?:et)?|armou?r(?:ed)?|greaves?|bracers?|shield|gorget|gauntlets?|\w*plate|mail|cover\w*"
_NUMERALS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ROUND = r"(?:round|rnd|rd|turn)s?\b"
_PARTS = {
    # Not the end of 1d10, 1-5 or 1.5.
    "amount": r"(?<![\w.+-])\+?(?P<amount>[0-9]++)",
    "minus": r"- ?(?P<amount>[0-9]++)%?(?!\w)",
    "rounds": rf"(?:for )?(?:the )?(?:next )?(?P<rounds>(?<![\w.-])[0-9]+|{'|'.join(_NUMERALS)}|\ba|next)"
    rf" ?(?:more |full )?{_ROUND}",
    "each_round": rf" ?(?:per |an? |each |every |/ ?){_ROUND}",
    "hits": r" ?(?:extra |more |concussion )?(?:hit points?|hits?|hp|damage)\b",
    "no_parry": r"(?:unable to|can ?not|can't|may not|\bno) parry",
    "and": r",? (?:and |& |with )?",
    "to_actions": r" to (?:all )?(?:actions|activity)",
    "no_count": rf"\b(?!,? \(?[0-9]+\)|,? [0-9]+ ?{_ROUND}| (?:[0-9]|(?:for|until|with|your|the|this|it)\b))",
    "ends": r"(?= ?(?:$|[,;.!)]|- |and\b))",
}
# Each phrase, with what it is in our notation. One that is found is taken out, so the longer go first.
_PHRASES = {
    "{amount}(?:{hits})?{each_round}(?: bleeding)?": "bleed:{amount}",
    r"\bbleed(?:s|ing)? (?:at |for )?{amount}(?:{hits})?{ends}": "bleed:{amount}",
    "{amount}{hits}": "hits:{amount}",
    r"(?=\+){amount} (?:to |on )?(?:your |the )?next (?:attack|swing|roll|action|round)": "bonus:{amount}",
    "stunned{and}{no_parry} {rounds}": "no-parry:{rounds}",
    "stunned {rounds}{and}{no_parry}{no_count}": "no-parry:{rounds}",
    "(?:stunned{and})?{no_parry}(?: {rounds}|{no_count})": "no-parry:{rounds}",
    "must parry(?: {rounds})? at {minus}{no_count}": "must-parry:{rounds} penalty:{amount}:{rounds}",
    "must parry at {minus} {rounds}": "must-parry:{rounds} penalty:{amount}:{rounds}",
    "must parry(?: {rounds}|{no_count})": "must-parry:{rounds}",
    r"\bstun(?:ned|s)?(?: foe)? {rounds}": "stunned:{rounds}",
    "{rounds} (?:of stun|stunned|stun)\\b": "stunned:{rounds}",
    r"\bstun(?:ned)? (?P<rounds>[0-9]++){ends}": "stunned:{rounds}",
    "(?:unconscious|knocked out) {rounds}": "unconscious:{rounds}",
    r"\b(?:downed|knocked down|is down) {rounds}": "downed:{rounds}",
    r"\b(?:dies?|dead|death) (?:in|after) {rounds}": "dies:{rounds}",
    r"\b(?:dies|killed|dead) (?:instantly|at once|immediately|outright)|instant death": "dead",
    r"(?:\bat |(?<![\w-])(?<![0-9] )){minus}(?:{to_actions})? {rounds}": "penalty:{amount}:{rounds}",
    r"\bat {minus}(?:{to_actions})?": "injury:{amount}",
    r"(?<![\w-]){minus}{to_actions}": "injury:{amount}",
}
_PATTERNS = [(re.compile(phrase.format_map(_PARTS)), notation) for phrase, notation in _PHRASES.items()]
_MAY_BE_AN_EFFECT = re.compile(rf"[0-9]|{_ROUND}|parry|die|dea[dt]|killed")  # as every phrase has
_FILLER = re.compile(r"\b(?:the|foe|target|he|she|it|is|and|takes?|add|bleed(?:s|ing)?|at|for)\b|[\W_]")
_CONDITION = re.compile(
    r"(?<!as )\bif\b|\b(?:unless|otherwise|chance)\b|w/o|(?:^with|\bwithout)\b[\w ]{0,30}:"
)
_HEDGE = re.compile(r"\b(?:or|not|no longer|never|nearly|almost|would|may|might|without|until|heals?)\b|%")
# A bonus is the attacker's, and all else the target's. These are signs that a sentence has it otherwise.
_OF_THE_ATTACKER = re.compile(
    r"\b(?:you (?:are|take|must|bleed|will)|and (?:are|take)|next (?:attack|swing)|attacker)\b"
)
_OF_THE_TARGET = re.compile(r"\b(?:foe|target|he|she) (?:gains|gets|has|adds) ;|\b(?:all(?:y|ies)|friends)\b")
# These open a condition in some sentences, and in others are only prose.
_LIKE_A_CONDITION = re.compile(
    rf"^(?:when|against|versus|vs)\b|armou?red (?:foe|target)|\b(?:foe|target)s? (?:in|wearing) (?:{GEAR})\b"
    rf"|\b(?:without|with no) (?:an? )?(?:\w+ )?(?:{GEAR})\b"
)
_HINTS = {
    "stunned": r"\bstun(?:ned|s)?\b",
    "stunned must-parry": r"\bparry\b",
    "bleed": r"\bbleed(?:s|ing)?\b",
    "unconscious dies": r"\b(?:unconscious|knock(?:ed|s)(?: \w+)? out|(?:passes|blacks) out|faints|coma)\b",
    "downed unconscious dies": r"\b(?:knock(?:ed|s)(?: \w+)? down|falls down|prone)\b",
    "dies": r"\b(?:dies|will die|kill(?:ed|s)|slain|fatal|expires|(?:is|drops|falls) dead|decapitat\w+|"
    r"behead\w+)\b|(?:^|\bto )death\b",
    "severed injury dies": r"\b(?:severed|severs|cut off|paraly[sz]ed|useless|crippled|blinded)\b",
    # What the notation has no word for matters only while the foe lives.
    "dies unconscious": r"\b(?:initiative|disarm\w*|drops \w+ weapon|(?:double|half) (?:damage|speed))\b",
}
_DENIED = re.compile(r"\b(?:hardly|barely|never|nearly|almost) \w+")
_HARMLESS = "feet|foot|ft|yards?|met(?:re|er)s?|paces|steps|inches|ribs|teeth|fingers|st|nd|th"
# A figure that is signed, or counts something other than a distance or a part of the body.
_FIGURE = re.compile(
    rf"(?<!\w)[-+][0-9]|\+[a-z]|[0-9]d[0-9]|[0-9][^\x00-\x7f]|^\W*[0-9]+\W*$|\([0-9]+\)"
    rf"|\b(?:{'|'.join(_NUMERALS)}|\w+teen|twenty) (?:extra |more )?(?:{_ROUND}|hits)"
    rf"|[0-9] ?(?!(?:{_HARMLESS})\b)[a-z%]|[a-z][;=][0-9]"
    r"|\b(?:hits?|hp|damage|injury|penalty|bonus|downed)\W{0,2}[0-9]"
)


class Sentence(NamedTuple):
    """What one sentence of a cell says."""

    effects: list[str]  # in our notation
    rest: str  # with a semicolon in place of each phrase that gave one

    @property
    def is_all_effects(self) -> bool:
        return bool(self.effects) and not _FILLER.sub("", self.rest)

    @property
    def is_certain(self) -> bool:
        """Whether its effects come about as they stand, whatever else is so."""
        on_target = any(not each.startswith("bonus") for each in self.effects)
        hedged = has_condition(self.rest) or _HEDGE.search(self.rest)
        return not (hedged or (_OF_THE_ATTACKER if on_target else _OF_THE_TARGET).search(self.rest))

    def hints_at_more(self, kinds: set[str]) -> bool:
        """Whether the rest seems to hold a figure, or an effect that is not among these kinds."""
        hints = (hint for answers, hint in _HINTS.items() if kinds.isdisjoint(answers.split()))
        figure = re.search("[0-9]", self.rest) if self.effects else _FIGURE.search(self.rest)
        return bool(figure or re.search("|".join(hints) or "(?!)", _DENIED.sub("", self.rest)))


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+", text)


def has_condition(text: str) -> bool:
    return bool(_CONDITION.search(text.casefold()))


def may_have_condition(text: str) -> bool:
    return bool(_LIKE_A_CONDITION.search(text.casefold()))


def read_sentence(text: str) -> Sentence:
    rest, effects = re.sub(rf"(?<=[a-z]) \(([0-9]+ ?{_ROUND})\)", r" \1", normalise(text)), list[str]()
    if not _MAY_BE_AN_EFFECT.search(rest):
        return Sentence(effects, rest)
    for pattern, notation in _PATTERNS:
        for match in pattern.finditer(rest):
            amount, rounds = (match.groupdict().get(name) or "" for name in ("amount", "rounds"))
            rounds = str(_NUMERALS.index(rounds) + 1) if rounds in _NUMERALS else rounds
            if amount.strip("0") or not amount:
                effects += notation.format(amount=amount, rounds=rounds if rounds.isdigit() else 1).split()
        rest = pattern.sub(";", rest)
    return Sentence(effects, rest)


def within_the_stun(effects: list[str]) -> list[str]:
    """To be stunned for 3 rounds and unable to parry for 1 is three rounds in all, and not four."""
    rounds = {
        level: sum(int(each.partition(":")[2]) for each in effects if each.startswith(f"{level}:"))
        for level in ("no-parry", "stunned")
    }
    rounds["stunned"] -= rounds["no-parry"]
    others = [each for each in effects if each.partition(":")[0] not in rounds]
    return [*others, *(f"{level}:{count}" for level, count in rounds.items() if count > 0)]
