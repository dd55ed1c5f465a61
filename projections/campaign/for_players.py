"""`why` and the replay for the players: their own side of the working.

It cites no entry, since those count the secrets.
"""

from collections.abc import Iterable

from core.engine.state import State
from events.base import Command, RollEvent
from events.entry import Step
from events.references import names_in
from events.text import number, signed
from projections.board.labels import heading
from projections.board.rows import rows
from projections.campaign.following import with_serial
from projections.campaign.labels import chapter_name
from projections.explanations.explanation import Explanation, Row, Section, term_rows, total_row
from projections.explanations.ledger import FIGURES, MOST_ROWS, as_text, change_row
from projections.narration.sentences import verdict
from projections.narration.wording import faces
from projections.passages import Audience, Moment, without_bygones
from projections.playback import Frame, Track, change, working_of
from projections.players.sight import is_known, is_seen

# Other terms may bear the roller's name and yet come from a foe's figures, as a sneak attack's does.
_OWN_TERMS = (
    *("ob", "weapon", "training", "skill", "agility", "score"),
    *("health", "injury", "timed", "mark", "given-up", "bonus", "prepared"),
)
_CLAIMED_TERMS = ("mod", "flank", "rear", "surprised", "pace", "haste")  # theirs too, if a seat made the roll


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
    return Explanation(
        passage.chapter, passage.notes, [*sections, Section("What came of it", remarks=passage.lines)]
    )


def _own_roll(players: Audience, moment: Moment, event: RollEvent) -> Section:
    """Against a foe, a total or a margin would give the foe's figures away."""
    state, total = moment.state, event.sum
    is_all_theirs = all(is_known(state, name) for name in names_in(event))
    claimed = _CLAIMED_TERMS if moment.step.seat else ()
    terms = [
        term
        for term in total.terms
        if is_all_theirs or term.rule in claimed or (term.who == event.name and term.rule in _OWN_TERMS)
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


def ledger_of(players: Audience, moments: Iterable[Moment], serial: int, figure: str) -> Explanation | None:
    """None if they never knew this combatant's figures."""
    rows: list[Row] = []
    value: int | str | None = None
    name = ""
    for moment in moments:
        if (who := with_serial(moment.state, serial, name)) and is_known(moment.state, who.name):
            name, now = who.name, FIGURES[figure](players.rulebook, moment.state, who)
            if now != value:
                rows.append(change_row(value, now, (), " ".join(players.passage(moment).lines)))
                value = now
    if not name:
        return None
    return Explanation(
        f"{name}'s {figure} is {as_text(value)}.", [], [Section("Its changes", rows[-MOST_ROWS:])]
    )


def players_track(players: Audience, number: int, before: State | None, moments: Iterable[Moment]) -> Track:
    """Of their own moments. Without `before`, the board begins empty."""
    former = rows(players.board(Moment(Step(0, 0, Command()), before, 0, 0))) if before else []
    start, frames, title = change("", "", former), [], None
    for moment in moments:
        board = players.board(moment._replace(state=without_bygones(moment.state)))
        passage, now = players.passage(moment), rows(board)
        title = moment.state.title if moment.state.round else title
        frames.append(
            Frame(
                moment.step.number,
                moment.chapter,
                moment.round,
                passage.lines,
                change(heading(board), board.active, now, former),
                passage.notes,
                working=working_of(explain_moment(players, moment))[:-1],  # the last only repeats the lines
                gist=players.gist(moment, passage.lines),
            )
        )
        former = now
    return Track(chapter_name(number, title), start, frames)
