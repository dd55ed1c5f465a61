"""What a sheet comes to while its form is being filled in. The rules decide it on a copy of the state."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.basics import figures
from core.basics.weapons import in_hand
from core.engine.book import Rulebook
from core.engine.dice import Dice
from core.engine.state import Combatant, State
from core.queries.actions import standing_db, standing_ob, standing_ob_terms
from events.base import Advised
from events.dice import Term
from events.errors import Refusal
from events.setup.combatants import Add, Edit, Sheet
from events.setup.encounters import Revise
from events.text import a_few, number
from fightlog.language.forms.lines import line_of
from fightlog.language.forms.model import Figure, Filled, SheetPreview
from fightlog.language.forms.remedies import plain
from fightlog.language.grammar import Scene, grammar_of
from fightlog.language.naming.newcomers import is_one_more
from fightlog.language.reader import read
from projections.explanations.character_sheet import character_sheet
from projections.explanations.ledger import db_parts
from projections.explanations.slips import misspelt, overruled
from projections.narration.wording import terms

_SHEET_KEYS = {key for key, each in grammar_of(Add).arguments.items() if each.group}
_OB_ROWS = {"ob": "melee OB", "ranged-ob": "ranged OB", "brawl-ob": "brawling OB"}


def preview(scene: Scene, state: State, filled: Filled, line: str) -> SheetPreview | None:
    """None unless the form is of one sheet. `line` is what it stands for, if it stands for any yet."""
    is_an_edit = filled.verb == Edit.verb() and filled.former is not None and not filled.fix
    if not (is_an_edit or filled.verb in (Add.verb(), Revise.verb())):
        return None
    try:
        return _edited(scene, state, filled, line) if is_an_edit else _new(scene, state, filled, line)
    except Refusal as refusal:
        return SheetPreview([], [plain(str(refusal))])


def _edited(scene: Scene, state: State, filled: Filled, line: str) -> SheetPreview:
    rulebook, name = scene.rulebook, str(filled.values.get("name"))
    before = _figures(rulebook, state, state.named(name))
    if not isinstance(command := read(line, scene), Edit):
        return SheetPreview(before, [])
    decision = rulebook.decide(state, command, Dice(command, seed=""))
    who = decision.state.named(name)
    now = [
        replace(new, was=old.value) if new.value != old.value else new
        for old, new in zip(before, _figures(rulebook, decision.state, who), strict=True)
    ]
    notes = [*overruled(command.sheet, who.sheet)]
    notes = notes or [each.text for each in decision.events if isinstance(each, Advised)]
    return SheetPreview(_unrolled(now, command.sheet), [*notes, *misspelt(state, command.sheet)])


def _new(scene: Scene, state: State, filled: Filled, line: str) -> SheetPreview:
    """Alone on an empty board, so that it needs no name yet, nor hit points."""
    rulebook, values = scene.rulebook, filled.values
    sheet = {key: value for key, value in values.items() if key in _SHEET_KEYS}
    command = read(line_of(rulebook, Filled(Add.verb(), {"name": "It", **sheet})), scene)
    assert isinstance(command, Add)
    given = command.sheet
    has_hp = given.hp is not None or given.wounds is not None
    encounter = state.encounters.get(str(values.get("encounter", "")).casefold())
    kind = encounter.member(str(values.get("name"))) if encounter and filled.verb == Revise.verb() else None
    command = Add(
        command.name, given if has_hp else replace(given, hp=1), carried=kind.carried if kind else None
    )
    empty = replace(state, combatants={}, zones={}, round=0, active="", order=(), next_order=())
    decision = rulebook.decide(empty, command, Dice(command, seed=""))
    hp, *others = _figures(rulebook, decision.state, decision.state.named(command.name))
    hp = hp if has_hp else Figure(hp.label, "", "Give them, or Wounds.")
    advice = (each.text for each in decision.events if isinstance(each, Advised))
    notes = [*_naming(scene, filled, line), *overruled(given, given), *advice, *misspelt(state, given)]
    return SheetPreview(_unrolled([hp, *others], given), notes)


def _naming(scene: Scene, filled: Filled, line: str) -> list[str]:
    """What is to become of a name that somebody has already."""
    if filled.verb != Add.verb() or filled.fix or filled.insert or not filled.values.get("name"):
        return []
    if not isinstance(command := read(line, scene), Add):
        return []
    taken = {name.casefold(): name for name in scene.names()}
    if clash := next(
        (taken[each.casefold()] for each in command.newcomers() if each.casefold() in taken), ""
    ):
        return [f"{clash} is here already. Choose another name."]
    is_renamed = command.newcomers() and command.count and is_one_more(command.name, scene.names())
    return [f"Numbered on from those already here: {a_few(command.newcomers())}."] if is_renamed else []


def _figures(rulebook: Rulebook, state: State, who: Combatant) -> list[Figure]:
    """As the board would show them."""
    sections = character_sheet(rulebook, state, who).sections
    formulas = {row.label: row.rule for each in sections if each.title == "Figures" for row in each.rows}
    weapon = in_hand(state, who)

    def working(label: str, parts: Iterable[Term], formula_term: str) -> str:
        further = terms(rulebook, [each for each in parts if each.value and each.rule != formula_term])
        return " ".join(filter(None, (formulas.get(label), further and f"{further}.")))

    on_ob = standing_ob_terms(rulebook, state, who)
    return [
        Figure("Hit points", number(who.figures.max_hp), formulas["hit points"]),
        Figure(
            f"OB, {weapon.name}",
            number(standing_ob(rulebook, state, who)),
            working(_OB_ROWS.get(figures.ob_key(weapon), ""), on_ob, "ob"),
        ),
        Figure(
            "DB",
            number(standing_db(rulebook, state, who)),
            working("DB", db_parts(rulebook, state, who), "db"),
        ),
    ]


def _unrolled(shown: list[Figure], given: Sheet) -> list[Figure]:
    """Dice for hit points are shown as dice, and not as the sample that was rolled for the preview."""
    dice = given.hp if given.hp is not None else given.wounds
    if not isinstance(dice, str):
        return shown
    value = dice if given.hp else f"{dice} Wounds"
    return [replace(shown[0], value=value, working="Rolled for each."), *shown[1:]]
