"""`Fight.screen()`: what the GM screen shows, and its forms."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from msgspec.structs import replace

from events.errors import Refusal
from events.setup.rolling import DiceRolled
from events.text import listed
from fightlog.language.forms.model import Advice, Filled, Remedy
from fightlog.language.forms.remedies import advice_on, hints_in
from fightlog.language.grammar import QUERIES
from fightlog.language.guidance.help import help_text
from fightlog.language.reader import verb_in
from fightlog.queries import odds
from fightlog.queries.board import current_scene
from fightlog.results import Outcome, Question, Reply
from fightlog.screen import disputes, parried, view
from fightlog.screen.forms import Forms
from projections.narration.story import story


class Screen(Forms):
    def view(self, at: int | None = None, *, everyone: bool = False, actor: str = "") -> view.View:
        """The board, the camp, and what the active combatant may do; or `actor`, out of turn."""
        return view.view(self._timeline, at, everyone=everyone, actor=actor)

    def help(self, topic: str = "") -> str:
        """Help on the command language: the usual verbs, `all`, `options`, or whatever a word finds."""
        return help_text(current_scene(self._timeline), topic)

    def kind_of(self, text: str) -> Literal["command", "query"] | None:
        """What it would be as a line, going by its verb alone."""
        verb = verb_in(self._timeline.rulebook, text)
        return "query" if verb in QUERIES else "command" if verb else None

    def advice(self, refusal: Refusal, filled: Filled | None = None) -> Advice:
        """Why a form or a button was refused, and what the page can offer to do about it."""
        return advice_on(current_scene(self._timeline), refusal, filled)

    def plainly(self, outcome: Outcome) -> tuple[Outcome, list[Remedy]]:
        """With its hints as plain words and as buttons. The answer to a typed question is left as it is."""
        scene, remedies = current_scene(self._timeline), list[Remedy]()

        def worded(text: str, own: str = "") -> str:
            advice = hints_in(scene, text, own)
            remedies.extend(each for each in advice.remedies if each not in remedies)
            return advice.reason

        if not isinstance(outcome, Reply):
            if isinstance(outcome, Question):
                shown = outcome.preview and replace(
                    outcome.preview, warnings=[*map(worded, outcome.preview.warnings)]
                )
                outcome = replace(outcome, text=worded(outcome.text), preview=shown)
            return replace(outcome, so_far=tuple(map(worded, outcome.so_far))), remedies
        text = "\n".join(outcome.lines)
        if outcome.command and "`" in text:
            text = worded(text, " ".join([outcome.command, *story(scene.rulebook, outcome.events)]))
        return replace(outcome, lines=[*text.splitlines(), *_small_dice(outcome)]), remedies

    def attack_preview(self, line: str, parry: int = 0) -> Callable[[], odds.AttackPreview]:
        """Read an attack, and return a function that works out its odds after giving up so much OB.

        That function is the slow part. It doesn't use the fight, so it can run in another thread.
        """
        return partial(odds.preview, self._timeline.rulebook, *odds.read_attack(self._timeline, line), parry)

    def correctable(self, number: int) -> disputes.Correctable:
        """A step's own form, filled in as it now stands, and what else could be done to it."""
        return disputes.correctable(self._timeline, number)

    def whole_line(self, number: int) -> disputes.WholeLine:
        """The group's line that a step is part of, with one form for all of its members."""
        return disputes.whole_line(self._timeline, number)

    def hearing(self, challenge: int) -> disputes.Hearing:
        """An open challenge, by its own entry's number, with a preview of the change that it asks for."""
        return disputes.hearing(self._timeline, challenge)

    def disputes(self) -> disputes.Disputes:
        """The corrections in force, and the conflicts and left-over effects, by cause."""
        return disputes.disputes(self._timeline)

    def parry_limit(self, attack: int) -> int:
        """The most OB that the defender in this entry could have given up in their last turn."""
        return parried.limit(self._timeline, attack)

    def had_parried(self, attack: int, amount: int) -> list[str]:
        """The corrections that put that parry into that turn, and its pool onto the attack."""
        return parried.lines(self._timeline, attack, amount)


def _small_dice(reply: Reply) -> list[str]:
    """Those of a module, whose sentence tells only what came of them."""
    told = [each.faces for each in reply.events if isinstance(each, DiceRolled)]
    faces = [
        str(face) for roll in reply.dice if roll.sides == 6 and roll.faces not in told for face in roll.faces
    ]
    return [f"The d6{'s' * (len(faces) > 1)} showed {listed(faces)}."] if faces and not reply.entries else []
