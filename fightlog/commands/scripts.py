"""Running a script, a request for each line.

An exported one is stored data, and keeps the defaults that it was made under.
"""

import re
from typing import NamedTuple

from core.engine.messages import RuleRefusal
from core.upcaster.entries import defaults_of
from core.upcaster.scripts import UNSTATED_VERSION, as_it_was_meant, going_ahead
from events.base import Command
from events.errors import Refusal
from events.setup.settings import SetOption
from fightlog import diagnostics
from fightlog.commands.pipeline import Pipeline, done
from fightlog.commands.reading import read
from fightlog.commands.replies import unwritten
from fightlog.commands.request import Request
from fightlog.commands.transactions import transaction
from fightlog.commands.wording.players_text import StepsTold
from fightlog.language.writer import write
from fightlog.results import Reply
from replay.timeline.timeline import Progress, Timeline

_HEADER = re.compile(r"# A Fightlog script(?:, of rules version ([0-9]{1,4}))?\. `fightlog run ")
_DEFAULTS = re.compile(r"option((?: [a-z-]+=[^\s\"#]+)+) +# the defaults")


class Script(NamedTuple):
    lines: list[str]
    rules: int = 0  # the version that an export was played under
    defaults: dict[str, str] | None = None
    is_in_old_words: bool = False


def run(pipeline: Pipeline, text: str, *, dry_run: bool, progress: Progress | None) -> list[Reply]:
    script = read_script(text)
    lines = script.lines
    replies: list[Reply] = []
    previous = None
    with transaction(pipeline.timeline, dry_run=dry_run):
        if script.defaults:
            lines[0] = take_defaults(pipeline.timeline, script.defaults)  # in place of the header
        for number, line in enumerate(lines, 1):
            try:
                with diagnostics.context(line=number):
                    replies.append(_play(pipeline, line, script))
            except Refusal as refusal:
                whole = Refusal(f"Nothing was written. Refused at line {number}: {refusal}")
                whole.code = refusal.code
                raise whole from None
            if told := replies[-1].teller:
                previous = told.after(previous) if isinstance(told, StepsTold) else told
                replies[-1].told_by(previous)
            if progress:
                progress(number, len(lines))
    return [unwritten(reply) if dry_run else reply for reply in replies if reply.lines]


def _play(pipeline: Pipeline, line: str, script: Script) -> Reply:
    """An export's line is sent as the command that it was, which today's rules may need put another way."""
    head = pipeline.timeline.head()
    command = read(pipeline.timeline, head, line, is_typed=False) if script.rules else None
    if not isinstance(command, Command):
        return done(pipeline.execute(Request([line])))
    command = as_it_was_meant(head.state, command) if script.is_in_old_words else command
    try:
        return done(pipeline.execute(Request([command])))
    except RuleRefusal as refusal:
        if not (instead := going_ahead(command, refusal, script.rules)):
            raise
    return done(pipeline.execute(Request([instead])))


def read_script(text: str) -> Script:
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if not (header := _HEADER.match(lines[0])):
        return Script(lines)
    if not header[1]:
        return Script(lines, UNSTATED_VERSION, defaults_of(UNSTATED_VERSION), is_in_old_words=True)
    if not (spelled := _DEFAULTS.match("".join(lines[1:2]))):
        return Script(lines, int(header[1]))
    pairs = (each.partition("=") for each in spelled[1].split())
    return Script([lines[0], "", *lines[2:]], int(header[1]), {key: value for key, _, value in pairs})


def take_defaults(timeline: Timeline, defaults: dict[str, str]) -> str:
    """An empty fight begins anew with them, so that entries keep their numbers. Any other needs this line."""
    known, own = timeline.rulebook.options, timeline.log.beginning().options
    other = {k: v for k, v in defaults.items() if k not in known or v != own.get(k, known[k].default)}
    if other and not timeline.head().number and other.keys() <= known.keys():
        timeline.store.begin_anew(own | {key: known[key].accepted(value) for key, value in other.items()})
        return ""
    return write(SetOption(other)) if other else ""
