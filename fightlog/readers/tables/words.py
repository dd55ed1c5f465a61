"""Effects that a critical's prose spells out, as in "Stunned 2 rounds", and prose that hints at one."""

import re
from typing import NamedTuple

from core.rules.conditions.settling import KNOCKED_OUT
from fightlog.readers.formats.values import normalise

GEAR = r"helm(?:et)?|armou?r(?:ed)?|greaves?|bracers?|shield|gorget|gauntlets?|\w*plate|mail|cover\w*"
_NUMERALS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ROUND = r"(?:round|rnd|rd|turno?|asalto|ronda)s?\b"
_FOE = r"(?:(?:the |your )?(?:foe|target|opponent|enemy|victim)|s?he|him|her)"
_CLAUSE = r"(?:^|[,;:(] ?|- |\b(?:and|y) )"
_ACTIONS = r"(?:all )?(?:his |her )?(?:actions|activity|rolls)\b"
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
    "count": r"(?P<amount>[0-9]++)(?![\w+-]|\.[0-9])",
    "to_actions": rf"(?: (?:to|on) {_ACTIONS})?",
    # What is `kept` only shows that the rest is said of the foe, and not of its arm or its hearing.
    "in_general": rf"(?P<kept>(?:{_CLAUSE}|\b(?:{_FOE}(?:'s)?|all actions) | (?=[-\w ]{{2,9}} to {_ACTIONS}))"
    r"(?:is |are |now |left |fights |on |operates |acts )*)",
    "foe": rf"(?P<kept>{_CLAUSE}{_FOE}(?: [^;]{{0,80}}? and)?)",
    "el": rf"(?P<kept>{_CLAUSE}(?:(?:el|tu) (?:enemigo|oponente|adversario|rival) )?)",
    "him": _FOE,
    "at_once": r" (?:instantly|at once|immediately|outright|on the spot|before (?:s?he|it|hitting)\b"
    r"|en el acto|al instante|instant[aá]nea(?:mente)?|inmediata(?:mente)?|de inmediato)",
    "no_count": rf"\b(?!,? \(?[0-9]+\)|,? [0-9]+ ?{_ROUND}| (?:[0-9]|(?:for|until|with|your|the|this|it)\b))",
    "ends": r"(?= ?(?:$|[,;.!)]|- |(?:and|y|due to|from)\b))",
}
# Each phrase, with what it is in our notation. One that is found is taken out, so the longer go first.
_PHRASES = {
    r"\b(?:hits|hp|dmg)(?: \+|[+=]?){count}": "hits:{amount}",
    r"\bbleed(?:ing)?[+=]?{count}": "bleed:{amount}",
    r"(?P<kept>^|[,;] ?)(?:injury|penalty) ?-{count}{ends}": "injury:{amount}",
    "{amount}(?:{hits})?{each_round}(?: bleeding)?": "bleed:{amount}",
    r"\bbleed(?:s|ing)? (?:at |for )?{amount}(?:{hits})?{ends}": "bleed:{amount}",
    "{amount} bleed(?:ing)?{ends}": "bleed:{amount}",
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
    r"\bstun(?:ned)?(?: |[+=]?(?![0-9][0-9]))(?P<rounds>[0-9]++){ends}": "stunned:{rounds}",
    "(?:unconscious|knocked out) {rounds}": "unconscious:{rounds}",
    r"\b(?:downed|knocked down|is down) {rounds}": "downed:{rounds}",
    r"\b(?:dies?|dead|death|muere|morir[aá]) (?:in|after|en|tras) {rounds}": "dies:{rounds}",
    "{in_general}(?:at )?{minus}{to_actions} {rounds}{ends}": "penalty:{amount}:{rounds}",
    r"{in_general}(?:at |(?=\S+ to )){minus}{to_actions}{ends}": "injury:{amount}",
    r"\b(?:dies|killed|dead|muere|muert[eoa]){at_once}|instant death": "dead",
}
# These count only in a sentence that speaks of no time, unlike "He lasts an hour, and he dies".
_TIMELESS = {
    "{foe}(?: dies|(?:'s| is| falls| drops) (?:dead|killed|slain|beheaded|decapitated)){ends}": "dead",
    r"\b(?:kills|slays) {him}(?:{at_once}|{ends})": "dead",
    "{el}(?:muere|cae muert[oa]){ends}": "dead",
    "{foe}(?:'s| is| falls| drops) (?:(?:knocked )?unconscious|knocked out){ends}": "unconscious:{for_good}",
    r"\bknock(?:s|ing) {him} (?:out|unconscious){ends}": "unconscious:{for_good}",
    "{el}(?:(?:queda|cae|l[eoa] dejas?) inconsciente|pierde el conocimiento){ends}": "unconscious:{for_good}",
}
_TIME = re.compile(rf"\b(?:{_ROUND}|minut|hour|hora|day|días|week|later|soon|slow|eventual|after|después)")
_PATTERNS = {phrase: re.compile(phrase.format_map(_PARTS)) for phrase in _PHRASES | _TIMELESS}
_FILLER = re.compile(r"\b(?:the|foe|target|he|she|it|is|and|takes?|add|bleed(?:s|ing)?|at|for)\b|[\W_]")
CONDITION = re.compile(
    r"(?i)(?<!as )\bif\b|\b(?:unless|otherwise|chance)\b|w/o|(?:^with|\bwithout)\b[\w ]{0,30}:"
)
_HEDGE = re.compile(
    r"\b(?:or|not|no longer|never|nearly|almost|would|may|might|without|until|heals?)\b|%|\bno ;|^con "
    r"|\b(?:si|sin|o|casi|puede|podría|salvo|hasta|contrario|caso|con (?:yelmo|casco|armadura))\b"
)
# A bonus is the attacker's, and all else the target's. These are signs that a sentence has it otherwise.
_OF_THE_ATTACKER = re.compile(
    r"\b(?:you (?:are|take|must|bleed|will)|and (?:are|take)|next (?:attack|swing)|attacker)\b"
)
_OF_THE_TARGET = re.compile(r"\b(?:foe|target|he|she) (?:gains|gets|has|adds) ;|\b(?:all(?:y|ies)|friends)\b")
# Words alone fell or cripple only where nothing narrows them: in their sentence, or anywhere in the cell.
_GRAVE = ("dead", "dies", "unconscious", "injury", "penalty")
_NARROWED = re.compile(
    rf"{_CLAUSE}(?:on|in|with|for|to|when\w*|while|against|versus|vs|failing|should|un\w+ed,)(?!\w)[^;]*;"
    r"|\b(?:more|lower|higher|deeper|closer|harder)\b.* and\b"
    r"|(?:'s|\b(?:his|her|your))(?: (?!and\b)\w+){1,2} ;"
)
_SECOND_THOUGHTS = re.compile(
    r"(?i)\b(?:only|instead|kidding|a?wake[ns]*|revives|comes round|despierta|s[oó]lo)\b"
)
_ANOTHER = re.compile(r"(?i)\b(?:horse|mount|steed|companion|comrade|bystander|caballo|montura|compañero)\b")
# These open a condition in some sentences, and in others are only prose.
LIKE_A_CONDITION = re.compile(
    r"(?i)^(?:when|against|versus|vs)\b|armou?red (?:foe|target)"
    rf"|\b(?:(?:foe|target)s? (?:in|wearing) |(?:without|with no) (?:an? )?(?:\w+ )?)(?:{GEAR})\b"
)
# All prose is shown when it is rolled. These single a cell out, unless it has one of these kinds of effect.
_HINTS = {
    "stunned": r"\bstun(?:ned|s)?\b",
    "stunned must-parry": r"\bparry\b",
    "bleed": r"\bbleed(?:s|ing)?\b",
    "unconscious dies": r"\b(?:[ui]nconsc\w+|(?:knock(?:ed|s)(?: \w+)?|passes|blacks) out|faints|coma)\b",
    "downed unconscious dies": r"\b(?:knock(?:ed|s)(?: \w+)? down|falls down|prone)\b",
    "dies": r"\b(?:dies|will die|kill(?:ed|s)|slain|fatal|expires|(?:is|drops|falls) dead|decapitat\w+|"
    r"behead\w+|muer[et]\w*|morir\w*|meurt|morte?|stirbt|muore|morre)\b|(?:^|\bto )death\b",
    "severed injury dies": r"\b(?:severed|severs|cut off|paraly[sz]ed|useless|crippled|blinded)\b",
    # What the notation has no word for matters only while the foe lives.
    "dies unconscious": r"\b(?:initiative|disarm\w*|drops \w+ weapon|(?:double|half) (?:damage|speed))\b",
    # A figure, unless it is a distance, counts parts of the body, or ends a name such as "Result 5."
    "": r"(?<![0-9])(?!(?<=[a-z] )[0-9]+\.$)[0-9]++"
    r"(?! ?(?:feet|foot|ft|yards?|met[re]+s?|paces|steps|inches|ribs|teeth|fingers|st|nd|th)\b)"
    rf"|\+[a-z]|\b(?:{'|'.join(_NUMERALS)}|\w+teen|twenty) (?:extra |more )?(?:{_ROUND}|hits)",
}
_DENIED = re.compile(r"\b(?:hardly|barely|never|nearly|almost) \w+")
_FACULTY = r"\b(?:hear(?:s|ing)?|sees|sight|vision|percep\w+|smells?|awareness|o[ií]do|oye|visión)\b"
# A penalty that is said to be to one thing only, however else its cell gives it.
NARROW_PENALTY = re.compile(
    rf"{_FACULTY}(?: \w+){{0,2}}:? \(?- ?([0-9]+)|- ?([0-9]+)\)? (?:a|al|en)(?: \w+)? {_FACULTY}"
    rf"|- ?([0-9]+)\)? (?:to|on|when|with) (?!{_ACTIONS}|all\W*$)"
)


class Sentence(NamedTuple):
    """What one sentence of a cell says."""

    effects: list[str]  # in our notation
    rest: str  # with a semicolon in place of each phrase that gave one

    @property
    def is_all_effects(self) -> bool:
        return bool(self.effects) and not _FILLER.sub("", self.rest)

    def certain(self, cell: str) -> list[str]:
        """Those of its effects that come about as they stand, whatever else is so."""
        on_target = any(not each.startswith("bonus") for each in self.effects)
        hedged = CONDITION.search(self.rest) or _HEDGE.search(self.rest)
        if hedged or (_OF_THE_ATTACKER if on_target else _OF_THE_TARGET).search(self.rest):
            return []
        if _ANOTHER.search(cell):
            return [each for each in self.effects if each.startswith(("hits", "bonus"))]
        is_narrowed = _NARROWED.search(self.rest) or _SECOND_THOUGHTS.search(cell)
        return [each for each in self.effects if not (is_narrowed and each.startswith(_GRAVE))]

    def hints_at_more(self, kinds: set[str]) -> bool:
        """Whether the rest seems to hold a figure, or an effect that is not among these kinds."""
        hints = (hint for answers, hint in _HINTS.items() if kinds.isdisjoint(answers.split()))
        return bool(re.search("|".join(hints), _DENIED.sub("", self.rest)))


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+", text)


def read_sentence(text: str) -> Sentence:
    rest, effects = re.sub(rf"(?<=[a-z]) \(([0-9]+ ?{_ROUND})\)", r" \1", normalise(text)), list[str]()
    has_a_time = _TIME.search(rest)
    for phrase, notation in (_PHRASES | _TIMELESS).items():
        if phrase in _TIMELESS and (has_a_time if notation == "dead" else _TIME.search(rest)):
            continue
        for match in _PATTERNS[phrase].finditer(rest):
            amount, rounds = (match.groupdict().get(name) or "" for name in ("amount", "rounds"))
            rounds = str(_NUMERALS.index(rounds) + 1) if rounds in _NUMERALS else rounds
            if amount.strip("0") or not amount:
                count = rounds if rounds.isdigit() else 1
                effects += notation.format(amount=amount, rounds=count, for_good=KNOCKED_OUT).split()
        rest = _PATTERNS[phrase].sub(lambda match: f"{match.groupdict().get('kept') or ''};", rest)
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
