"""`why` and the replay for the players: their own side of the working.

It cites no entry, since those count the secrets.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.state import State
from events.base import RollEvent
from events.combat.attacks import AttackResolved, ZoneAttacked
from events.dice import Term
from events.references import names_in
from events.text import number, signed
from projections.board.labels import turn_name
from projections.campaign.following import with_serial
from projections.campaign.labels import chapter_name
from projections.explanations.explanation import Explanation, Row, Section, term_rows, total_row
from projections.explanations.ledger import FIGURES, MOST_ROWS, as_text, change_row
from projections.narration.sentences import verdict
from projections.narration.wording import faces
from projections.passages import Audience, Moment, Passage
from projections.playback import BoardChange, Frame, Track, players_boards, working_of
from projections.players.disguise import disguised_state
from projections.players.sight import is_known, is_seen

# Other terms may bear the roller's name and yet come from a foe's figures, as a sneak attack's does.
_OWN_TERMS = (
    *("ob", "weapon", "training", "skill", "agility", "score"),
    *("health", "injury", "timed", "mark", "given-up", "bonus", "prepared"),
)
# Theirs too, if a seat made the roll.
_CLAIMED_TERMS = ("mod", "flank", "rear", "surprised", "pace", "haste", "charge")
_DEFENCES = (
    "db",
    "foe-health",
    "armour-db",
    "mark",
    "stun",
    "prone",
    "pool",
    "shield",
    "guard",
    "screen",
    "reaction",
)
_SOAKS = ("armour", "shield-armour")


def explain_moment(players: Audience, moment: Moment) -> Explanation:
    passage = players.passage(moment)
    rolls = [
        each
        for each in moment.step.events
        if isinstance(each, RollEvent)
        and is_known(moment.state, each.name)
        and all(is_seen(moment.state, name) for name in names_in(each))  # or they are told of no result
    ]
    sections = [_own_roll(players, moment, event) for event in rolls]
    blows = (each for each in moment.step.events if isinstance(each, AttackResolved))
    sections += (
        section
        for each in blows
        if is_known(moment.state, each.target) and not all(is_known(moment.state, n) for n in names_in(each))
        for section in _own_defence(players.rulebook, moment.state, each)
    )
    return Explanation(
        passage.chapter, passage.notes, [*sections, Section("What came of it", remarks=passage.lines)]
    )


def _own_roll(players: Audience, moment: Moment, event: RollEvent) -> Section:
    """Against a foe, a total or a margin would give the foe's figures away."""
    state, total = moment.state, event.sum
    is_all_theirs = all(is_known(state, n) for n in names_in(event)) and not isinstance(event, ZoneAttacked)
    claimed = _CLAIMED_TERMS if moment.step.seat else ()
    terms = [
        term
        for term in total.terms
        if is_all_theirs
        or term.rule in claimed
        or (term.who == event.name and term.rule in _OWN_TERMS)
        or (term.rule == "flank" and term.who)  # by the field, which they can see
    ]
    rows = [
        Row(number(total.roll), f"roll {faces(total)}"),
        *term_rows(players.rulebook, terms, [()] * len(terms)),
    ]
    if is_all_theirs:
        return Section(f"{event.name}'s roll", [*rows, total_row(number(total.total), verdict(event))])
    own = signed(sum(term.value for term in terms))
    return Section(
        f"{event.name}'s roll",
        rows,
        [f"{event.name} brings {own}. The rest of the sum is for the GM to know."],
    )


def _own_defence(rulebook: Rulebook, state: State, blow: AttackResolved) -> Iterator[Section]:
    """With the damage it gives the attack's total, but not how much of that was the die."""

    def rows(terms: list[Term]) -> list[Row]:
        return term_rows(rulebook, terms, [()] * len(terms))

    name, target = blow.target, state.combatants[blow.target]
    own = (each for each in blow.sum.terms if each.rule in _DEFENCES and is_known(state, each.who))
    held = [replace(each, value=-each.value) for each in own if each.who != blow.name]
    defence = [replace(row, label=row.label.removeprefix("foe ")) for row in rows(held)]
    if not any(each.rule == "db" for each in held):
        defence[:0] = rows([Term("db", 0, name)])
    total = total_row(number(sum(each.value for each in held)), "off the attack")
    yield Section(f"{name}'s defence", [*defence, total], [f"{name} has {target.pool} pool left."])
    if blow.result != "hit":
        return
    soaked = [each for each in blow.damage_terms if each.rule in _SOAKS and each.who == name]
    is_a_sum = blow.damage and not any(each.rule == "set-damage" for each in blow.damage_terms)
    came = blow.damage - sum(each.value for each in soaked)
    through = [Row(number(came), "came through")] if is_a_sum else []
    yield Section("What was left", [*through, *rows(soaked), total_row(str(blow.damage), "hit points")])


def ledger_of(
    rulebook: Rulebook, changes: Iterable[tuple[State, Passage]], serial: int, figure: str
) -> Explanation | None:
    """Each state has only some of the party. None if they never knew this combatant's figures."""
    rows: list[Row] = []
    value: int | str | None = None
    name = ""
    for party, passage in changes:
        if who := with_serial(party, serial, name):
            name, now = who.name, FIGURES[figure](rulebook, party, who)
            if now != value:
                rows.append(change_row(value, now, (), " ".join(passage.lines)))
                value = now
    if not name:
        return None
    return Explanation(
        f"{name}'s {figure} is {as_text(value)}.", [], [Section("Its changes", rows[-MOST_ROWS:])]
    )


def players_track(players: Audience, number: int, before: State | None, moments: Iterable[Moment]) -> Track:
    """Of their own moments. Without `before`, the board begins empty."""
    boards = players_boards(players.rulebook)
    start = boards.next(disguised_state(players.rulebook, before)) if before else BoardChange("")
    frames, title = [], None
    for moment in moments:
        state, passage = moment.state, players.passage(moment)
        active = state.active if is_seen(state, state.active) else None
        title = moment.state.title if moment.state.round else title
        frames.append(
            Frame(
                moment.step.number,
                moment.chapter,
                moment.round,
                passage.lines,
                boards.next(state, turn_name(state.fight, state.round, active), active),
                passage.notes,
                working=working_of(explain_moment(players, moment))[:-1],  # the last only repeats the lines
                gist=players.gist(moment, passage.lines),
                passage=moment.step.number,
            )
        )
    return Track(chapter_name(number, title), start, frames)
