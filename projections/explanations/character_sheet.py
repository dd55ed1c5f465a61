"""All of one combatant's sheet, with the working. The figures come from the rules."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.basics import figures, options, skills
from core.basics.conversion import DB_BASE, OB_BASE, RANGED_BASE, WOUND_HP
from core.basics.weapons import in_hand, weapons
from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from core.queries.abilities import known_by
from core.queries.actions import plain_blow_met, standing_db, standing_ob_terms
from core.rules.abilities import knowledge
from core.rules.attack.arming import usual_cost
from events.combat.abilities import Ability
from events.conditions.marks import Mark
from events.setup.combatants import ARMOURS, Sheet
from events.text import counted, listed, number, signed
from projections.board.labels import injury_text
from projections.board.status import status_of
from projections.explanations.explanation import Explanation, Row, Section
from projections.explanations.ledger import db_parts
from projections.narration.topics import abilities
from projections.narration.topics.marks import in_words, stacked
from projections.narration.wording import terms

_GIVEN = "Given directly."


def character_sheet(rulebook: Rulebook, state: State, who: Combatant) -> Explanation:
    sheet, status = who.sheet, status_of(rulebook, state, who)
    about = {
        f"side {sheet.side}": sheet.side,
        f"seen as {sheet.alias}": sheet.alias,
        "hidden": sheet.hidden,
        f"Fate {sheet.fate}": sheet.fate is not None,
        f"{sheet.attacks} attacks a round": (sheet.attacks or 1) > 1,
        f"{sheet.turns} turns a round": (sheet.turns or 1) > 1,
        counted(sheet.ammo or 0, "shot"): sheet.ammo is not None,
    }
    heading = ", ".join(
        [
            f"{who.name}: {number(who.hp)}/{status.max_hp} hp",
            who.health,
            *(k for k, holds in about.items() if holds),
        ]
    )
    sections = [
        _characteristics(sheet),
        Section(
            "Skills", [_score(sheet, key) for key in (*skills.COMBAT_SKILLS, *sorted(sheet.skills or ()))]
        ),
        Section("Figures", _figures(rulebook, state, who)),
        Section("As it stands", _standing(rulebook, state, who)),
        Section("Marks", remarks=[_mark(each) for each in who.marks if not _is_for_good(each)]),
        Section("Talents and traits", remarks=[_talent(each) for each in who.marks if _is_for_good(each)]),
        Section("Abilities", remarks=list(_abilities(state, who))),
        Section(
            "Injuries", remarks=[f"{n}. {injury_text(each)}" for n, each in enumerate(status.injuries, 1)]
        ),
    ]
    return Explanation(f"{heading}.", [], [part for part in sections if part.rows or part.remarks])


def _characteristics(sheet: Sheet) -> Section:
    lacking = [key for key in skills.CHARACTERISTICS if skills.given(sheet, key) is None]
    remarks = (
        [f"Not given, and so {skills.AVERAGE}: {listed(map(skills.title, lacking))}."] if lacking else []
    )
    rows = [_score(sheet, key) for key in skills.CHARACTERISTICS if key not in lacking]
    return Section("Characteristics", rows, remarks)


def _score(sheet: Sheet, skill: str) -> Row:
    written, base = skills.as_written(sheet, skill), skills.characteristic_of(skill)
    source = f"As {skills.title(base)}." if written is None else ""
    if isinstance(written, str):
        source = f"{skills.title(base)} {skills.score(sheet, base)} {signed(int(written))} in advances."
    return Row(str(skills.score(sheet, skill)), skills.title(skill), rule=source)


def _formula(sheet: Sheet, direct: int | None, skill: str, characteristic: str, less: int) -> str:
    parts = (f"{skills.title(key)} {skills.score(sheet, key)}" for key in (skill, characteristic))
    return _GIVEN if direct is not None else f"{' + '.join(parts)} − {less}."


def _ranged_formula(state: State, sheet: Sheet) -> str:
    if sheet.ranged_ob is None and options.RANGED_OB.of(state) == "weapon":
        return f"Ranged {skills.score(sheet, 'ranged')}, without Agility at this table."
    return _formula(sheet, sheet.ranged_ob, "ranged", "ag", RANGED_BASE.of(state))


def _armour(rulebook: Rulebook, state: State, who: Combatant) -> tuple[int, str, str]:
    """As it counts against a blow from the front, with whatever a module puts in its place or adds."""
    blow, way = plain_blow_met(rulebook, state, who), options.ARMOUR.of(state)
    further = {"damage": blow.damage_terms, "db": blow.further_db, "severity": blow.further_armour_steps}[way]
    worth = blow.armour if way == "severity" else figures.armour_worth(state, blow.armour)
    worth -= figures.total(further)
    kinds: list[str] = [ARMOURS[blow.armour]] if blow.armour or not further else []
    kinds += [term.note or rulebook.label(term) for term in further]
    use = {"damage": "", "db": ", which adds to DB", "severity": ", in steps off each critical"}[way]
    return worth, "armour", f"{listed(kinds).capitalize()}{use}."


def _figures(rulebook: Rulebook, state: State, who: Combatant) -> list[Row]:
    sheet, made, base = who.sheet, who.figures, OB_BASE.of(state)
    rows = [
        (made.max_hp, "hit points", _GIVEN if sheet.hp else f"{sheet.wounds} Wounds × {WOUND_HP.of(state)}."),
        (made.melee_ob, "melee OB", _formula(sheet, sheet.ob, "melee", "s", base)),
        (made.brawl_ob, "brawling OB", _formula(sheet, sheet.brawl_ob, "brawling", "s", base)),
        (figures.ranged_ob(state, who), "ranged OB", _ranged_formula(state, sheet)),
        (made.db, "DB", _formula(sheet, sheet.db, "dodge", "t", DB_BASE.of(state))),
        (figures.toughness_bonus(who), "Toughness Bonus", f"Toughness {made.toughness} ÷ 10."),
        _armour(rulebook, state, who),
    ]
    if sheet.shield:
        rows.append((sheet.shield, "shield", f"Skill {sheet.shield_skill}." if sheet.shield_skill else ""))
    return [Row(number(value), label, rule=working) for value, label, working in rows]


def _mark(mark: Mark) -> str:
    name = stacked(mark.name, mark.stacks) + (f", from {mark.source}" if mark.source else "")
    return ": ".join(filter(None, (name, in_words(mark))))


def _is_for_good(mark: Mark) -> bool:
    return bool(mark.lasting) and not (mark.days or mark.rounds or mark.source or mark.until or mark.save)


def _talent(mark: Mark) -> str:
    does = in_words(replace(mark, lasting=False)) or "it changes no figure, so the GM rules on it"
    return f"{stacked(mark.name, mark.stacks)}: {does}"


def _abilities(state: State, who: Combatant) -> Iterator[str]:
    for what, uses in known_by(state, who):
        if isinstance(what, Ability):
            left = "" if uses is None else f" ({uses} left)"
            yield f"{what.name}{left}: {abilities.in_words(what, state)}"


def _standing(rulebook: Rulebook, state: State, who: Combatant) -> list[Row]:
    held, rows, known = in_hand(state, who), [], knowledge.known(state, who.sheet)
    for weapon in (
        held,
        *(
            each
            for each in weapons(state).values()
            if each != held and (each in known or skills.training(who.sheet, each))
        ),
    ):
        parts = [term for term in standing_ob_terms(rulebook, state, who, weapon) if term.value]
        working = (
            f"{terms(rulebook, parts).removeprefix('+') or 0}; for {usual_cost(state, who, weapon)} activity."
        )
        label = f"OB, {weapon.name}{' in hand' if weapon == held else ''}"
        rows.append(Row(number(figures.total(parts)), label, rule=working))
    return [
        *rows,
        Row(
            number(standing_db(rulebook, state, who)),
            "DB",
            rule=terms(rulebook, db_parts(rulebook, state, who)).removeprefix("+"),
        ),
    ]
