"""Forms for this fight: their choices, what they are filled with, and the lines that they stand for."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from core.basics.figures import ob_key
from core.basics.options import is_a_friendly_side, is_friend
from core.basics.weapons import known_weapon, weapons
from core.engine.messages import RuleRefusal
from core.engine.state import State
from core.rules.marks import presets
from events.base import Command
from events.combat.abilities import DefineAbility
from events.conditions.marks import DefinePreset
from events.entry import Step
from events.errors import Refusal
from events.history import Fix, Insert
from events.setup.combatants import Add, Edit
from events.setup.encounters import Revise
from events.setup.equipment import DefineWeapon, LoadTable
from events.setup.settings import SetOption
from events.text import slug
from fightlog.commands.pipeline import do
from fightlog.language.forms.fields import fields_of, values_of, with_dice
from fightlog.language.forms.lines import grammar_for, line_of
from fightlog.language.forms.model import (
    ACTOR,
    Filled,
    Form,
    SheetPreview,
    Value,
    VerbChoice,
    WeaponUse,
)
from fightlog.language.forms.preview import preview
from fightlog.language.grammar import Grammar, commands, described, grammar_of
from fightlog.language.guidance.completion import Completion, complete
from fightlog.language.guidance.search import Found, find
from fightlog.language.guidance.usage import groups, summary
from fightlog.language.naming.names import exactly
from fightlog.language.naming.newcomers import is_one_more
from fightlog.queries.board import FightScene, current_scene
from fightlog.screen.abilities import AbilityChoice, abilities_of
from projections.board.labels import injury_text
from projections.board.status import injuries_of
from projections.narration.topics.marks import in_words
from replay.timeline.timeline import Timeline

# These hold another command or a whole table, so the pages reach them in other ways.
_WITHOUT_A_FORM = (Fix, Insert, LoadTable)
_DEFINITIONS = (DefineAbility, DefinePreset, DefineWeapon)


class Forms:
    """Help with putting a line together."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline

    def verbs(self, word: str = "") -> list[VerbChoice]:
        """Those that have a form and are in play, or what a GM's word finds among them."""
        return verb_choices(current_scene(self._timeline), word)

    def form(
        self, verb: str, *, before: int | None = None, replacing: bool = False, of: Sequence[str] = ()
    ) -> Form:
        """A verb's form, now or `before` an entry, which it may be `replacing`.

        `of` names what it is to amend: a combatant, a weapon, or an encounter and one of its kinds.
        """
        scene = current_scene(self._timeline)
        if before is not None:
            at = self._timeline.head().number
            scene = FightScene(self._timeline, at, self._timeline.look_up(at, before)[0].state)
        grammar = grammar_for(self._timeline.rulebook, verb)
        standing = _standing(grammar, scene.state, of)
        blank = form_in(grammar, scene, values_of(standing) if standing else None)
        if isinstance(
            standing, Edit | Revise
        ):  # the figures are one sheet's, so whose it is can't be changed
            whose = {each.key for each in grammar.positionals}
            return replace(blank, fields=[each for each in blank.fields if each.key not in whose])
        return _for_one_entry(grammar, blank) if replacing else blank

    def line(self, filled: Filled) -> str:
        """The line that a filled-in form stands for.

        One more foe of a kind that is there already is numbered on, since a form has no better name to try.
        """
        values = filled.values
        if (
            filled.verb == Add.verb()
            and not filled.fix
            and _is_one_more_foe(self._timeline.head().state, values)
        ):
            filled = replace(filled, values=values | {"count": "1"})
        is_a_weapon = filled.verb == DefineWeapon.verb() and not filled.fix
        if is_a_weapon and filled.former and values.get("name") != filled.former.get("name"):
            filled = replace(filled, former=None)  # a new one, modelled on the old
        return line_of(self._timeline.rulebook, filled)

    def sheet_preview(self, filled: Filled) -> SheetPreview | None:
        """The hit points, OB and DB that a sheet's form comes to so far. None for any other form."""
        try:
            line = self.line(filled)
        except Refusal:
            line = ""
        scene = current_scene(self._timeline)
        return preview(scene, scene.state, filled, line)

    def meaning(self, line: str) -> str:
        """What a line that defines a weapon, a preset or an ability comes to, or why it is refused."""
        timeline = self._timeline
        if commands(timeline.rulebook).get(line.partition(" ")[0]) not in _DEFINITIONS or " " not in line:
            return ""
        try:
            return " ".join(do(timeline, line, dry_run=True).lines)
        except Refusal as refusal:
            return refusal.reason.text if isinstance(refusal, RuleRefusal) else str(refusal)

    def abilities(self, name: str) -> list[AbilityChoice]:
        state = self._timeline.head().state
        return abilities_of(self._timeline.rulebook, state, state.named(name))

    def complete(self, text: str) -> list[Completion]:
        """What could follow the text typed so far, the likeliest first."""
        return complete(text, current_scene(self._timeline))


def verb_choices(scene: FightScene, word: str) -> list[VerbChoice]:
    in_play = scene.verbs()
    every = {
        grammar.verb: VerbChoice(
            grammar.verb,
            group,
            summary(grammar.command.__doc__),
            _subject(grammar),
            "total" in grammar.arguments,
        )
        for group, members in groups(scene.rulebook).items()
        for grammar in map(grammar_of, members)
        if grammar.verb in in_play and grammar.command not in _WITHOUT_A_FORM
    }
    if not word.strip():
        return list(every.values())
    return [
        _filled_in(scene.state, every[each.verb], each) for each in find(scene, word) if each.verb in every
    ]


def _filled_in(state: State, choice: VerbChoice, found: Found) -> VerbChoice:
    if not (argument := found.argument):
        return choice
    value: Value = [found.value] if argument.is_plural else found.value
    preset = presets.in_play(state).get(slug(found.value)) if argument.syntax.kind == "preset" else None
    does = in_words(preset.keys) if preset else ""
    return replace(choice, summary=does or choice.summary, title=found.value, values={argument.key: value})


def _is_one_more_foe(state: State, values: Mapping[str, Value]) -> bool:
    """A second hero or ally of one name is more likely a slip, which the rules refuse."""
    name, side = (str(values.get(key, "")).strip() for key in ("name", "side"))
    namesake = exactly(name, state.combatants)
    if values.get("count") or values.get("encounter"):
        return False
    if namesake and (is_a_friendly_side(state, side) or is_friend(state, state.combatants[namesake])):
        return False
    return is_one_more(name, state.combatants)


def _subject(grammar: Grammar) -> str:
    named = (each.key for each in grammar.positionals if each.syntax.kind in ("name", "names"))
    return next(named, ACTOR if grammar.has_actor else "")


def _standing(grammar: Grammar, state: State, of: Sequence[str]) -> Command | None:
    """The command that would change nothing, where a form shows how things are."""
    if grammar.command is SetOption:
        return SetOption({key: value for key, value in state.options.items() if value})
    if grammar.command is Edit and len(of) == 1:
        who = state.named(of[0])
        return Edit(who.name, replace(who.sheet, weapon=who.weapon))
    if grammar.command is DefineWeapon and len(of) == 1:
        return DefineWeapon.of(known_weapon(state, of[0]))
    if grammar.command is Revise and len(of) == 2:
        encounter = state.encounters.get(of[0].casefold())
        if not (encounter and (kind := encounter.member(of[1]))):
            raise Refusal("That is no longer prepared.")
        return Revise(
            encounter.name, kind.name, kind.sheet, kind.count, kind.together or None, zone=kind.zone
        )
    return None


def of_step(scene: FightScene, step: Step) -> Form:
    """The same form that made it. `scene` is the one just before."""
    # A die that was left to the engine is an empty field, whether or not the GM was asked for it.
    values = {key: value for key, value in values_of(step.command).items() if value != "?"}
    grammar = grammar_of(type(step.command))
    blank = _for_one_entry(grammar, form_in(grammar, scene, values))
    return replace(blank, fields=list(with_dice(blank.fields, step.dice)))


def of_steps(scene: FightScene, steps: Sequence[Step]) -> Form:
    """For steps of one verb. It is filled with what they share, and has no field for who each is."""
    grammar, each = grammar_of(type(steps[0].command)), [values_of(step.command) for step in steps]
    differing = {key for one in each for key in one if any(other.get(key) != one[key] for other in each)}
    shared = {key: value for key, value in each[0].items() if key not in differing and value != "?"}
    blank = _for_one_entry(grammar, form_in(grammar, scene, shared))
    member = ACTOR if ACTOR in differing else _subject(grammar)
    fields = [
        replace(field, required=False, placeholder="Each keeps its own") if field.key in differing else field
        for field in blank.fields
        if (field.key not in differing or field.key != member)
        and (field.control != "dice" or field.key in shared)
    ]
    return replace(blank, fields=fields)


def _for_one_entry(grammar: Grammar, blank: Form) -> Form:
    line_only = {key for key, each in grammar.arguments.items() if each.syntax.is_line_only}
    return replace(blank, fields=[each for each in blank.fields if each.key not in line_only])


def form_in(grammar: Grammar, scene: FightScene, standing: dict[str, Value] | None) -> Form:
    fields, state = fields_of(grammar, scene), scene.state
    patients = state.combatants.values() if any(each.injury_of for each in fields) else ()
    return Form(
        grammar.verb,
        _help(grammar),
        fields,
        standing or {},
        standing is not None,
        {
            who.name: [injury_text(each) for each in injuries_of(state, who)]
            for who in patients
            if who.injuries
        },
        {name: WeaponUse(ob_key(each), each.bonus) for name, each in weapons(state).items()}
        if "sheet" in grammar.groups
        else {},
    )


def _help(grammar: Grammar) -> str:
    """Without the sentences that only say how it is typed."""
    first, *rest = re.split(r"(?<=\.) ", described(grammar.command.__doc__)[0])
    return " ".join([first, *(sentence for sentence in rest if "`" not in sentence)])
