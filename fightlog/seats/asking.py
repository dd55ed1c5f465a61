"""A seat's questions, answered from the world that the players know."""

from msgspec import Struct
from msgspec.structs import replace

from core.engine.messages import RuleRefusal
from core.queries.actions import possible_actions
from core.queries.odds import odds_of
from events.combat.attacks import Attack
from events.errors import Refusal
from events.text import sentence, signed
from fightlog.language.forms.lines import grammar_for
from fightlog.language.forms.model import Form
from fightlog.language.guidance.completion import Completion, complete
from fightlog.language.reader import clause_of
from fightlog.language.tokens import split, tidy
from fightlog.language.writer import write
from fightlog.queries.players_log import PlayersLog
from fightlog.results import ActionChoice
from fightlog.screen.forms import form_in
from fightlog.seats.reading import read_own, without_advice
from fightlog.seats.rights import (
    OPEN_QUERIES,
    OPEN_VERBS,
    SEATS_VERBS,
    is_open,
    require_open_verb,
    tends_an_outsider,
)
from fightlog.seats.scene import SeatScene
from projections.campaign.for_players import players_track
from projections.campaign.labels import chapter_name
from projections.playback import Playback
from projections.players.sight import is_known


class SeatOdds(Struct, frozen=True):
    """Against DB 0 and no defence, unless the target is of the party."""

    modifier: int
    hit: float
    text: str


class SeatReplay(Struct, frozen=True):
    fights: list[str]
    playback: Playback | None


def actions(scene: SeatScene, name: str) -> list[ActionChoice]:
    return [
        ActionChoice(
            command.verb(), write(command), cost, limit, *((no.reason.text, no.code) if no else ("", ""))
        )
        for command, no, cost, limit in possible_actions(scene.rulebook, scene.state, name, in_play=True)
        if command.verb() in OPEN_VERBS and not tends_an_outsider(scene.state, command)
    ]


def odds(scene: SeatScene, name: str, line: str) -> SeatOdds:
    if not isinstance(attack := read_own(scene, name, line), Attack):
        raise Refusal("Odds are for an attack, as in `odds attack Grub flank`.")
    try:
        chances = odds_of(scene.rulebook, scene.state, attack)
    except RuleRefusal as refusal:
        raise without_advice(refusal) from None
    before = "" if is_known(scene.state, attack.target) else f", before {attack.target}'s DB and defences"
    text = f"At {signed(chances.modifier)}: {chances.hit:.0%} to hit{before}."
    return SeatOdds(chances.modifier, chances.hit, text)


def completions(scene: SeatScene, text: str) -> list[Completion]:
    """Only verbs, keys and values that are open to a seat."""
    if not (found := complete(text, scene)):
        return []
    words = split(tidy(text[: len(text) - found[0].replaces]).replace('"', ""))
    clause = clause_of(scene.rulebook, words)
    if clause.verb == "odds":
        clause = clause_of(scene.rulebook, clause.arguments)
    if not clause.verb:
        return [each for each in found if each.text in (*SEATS_VERBS, *OPEN_QUERIES, "interrupt")]
    if clause.verb not in SEATS_VERBS:
        return []
    grammar = grammar_for(scene.rulebook, clause.verb)
    closed = {each.as_key for each in grammar.keyed if not is_open(grammar, each.key)}
    return [each for each in found if each.text not in closed and not each.hint.startswith("a group")]


def form(scene: SeatScene, verb: str) -> Form:
    grammar = grammar_for(scene.rulebook, verb)
    require_open_verb(verb)
    whole, closed = form_in(grammar, scene, None), set(scene.sides()) - set(scene.names())
    # A refusal offers `force` when it would help, and what a player writes or rolls is always public.
    fields = (
        each for each in whole.fields if is_open(grammar, each.key) and each.key not in ("force", "public")
    )
    return replace(
        whole,
        help=sentence(whole.help.partition(". ")[0]),  # the rest is for the GM
        fields=[replace(each, choices=tuple(c for c in each.choices if c not in closed)) for each in fields],
    )


def replay(log: PlayersLog, *, step: int | None, chapter: int | None) -> SeatReplay:
    """A chapter is a fight and what follows it. The first also has what came before."""
    if not (told := log.latest()):
        return SeatReplay([], None)
    last = max(1, told[-1].fight)
    chapter = max(1, log.passage(step).fight) if step else min(max(1, chapter or last), last)
    numbers = [each.passage.entry for each in told if max(1, each.fight) == chapter]
    moments = log.moments(numbers[0], numbers[-1]) if numbers else ()
    track = players_track(log.audience, chapter, None, moments)
    return SeatReplay([chapter_name(n, "") for n in range(1, last + 1)], Playback(chapter, None, track))
