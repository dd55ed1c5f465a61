"""The chances of an attack that is yet to be made."""

from msgspec import Struct
from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.state import State
from core.queries.actions import defences
from core.queries.odds import Odds, ParrySplit, after_parry, odds_of, parry_split
from events.combat.attacks import Attack, Bombard
from events.errors import Refusal
from fightlog.language.forms.remedies import plain
from fightlog.language.naming.groups import groups_in
from fightlog.language.reader import read
from fightlog.queries.board import current_scene
from replay.timeline.timeline import Timeline


class AttackPreview(Struct, frozen=True):
    odds: Odds | None
    split: ParrySplit | None  # what giving up so much OB to parry comes to
    refusal: str = ""  # why there are no odds


def odds(timeline: Timeline, line: str) -> Odds:
    return odds_of(timeline.rulebook, *read_attack(timeline, line))


def read_attack(timeline: Timeline, line: str) -> tuple[State, Attack]:
    scene = current_scene(timeline)
    command = read(line, scene)
    if isinstance(command, Bombard):
        raise Refusal(
            "Odds are for one target. Name one who is there, as in `odds attack Grub area with=blast`."
        )
    if not isinstance(command, Attack):
        raise Refusal("Odds are for an attack, as in `odds attack Grub flank`.")
    if groups_in(command):
        raise Refusal("Odds are for one attacker and one target. Name a member of the group.")
    return scene.state, command


def preview(rulebook: Rulebook, state: State, attack: Attack, parry: int) -> AttackPreview:
    available = defences(rulebook, state, replace(attack, force=True))
    # A form may ask for more defence than the target has.
    pool, shield = min(attack.pool, available.pool), attack.shield and bool(available.shield)
    attack = replace(attack, pool=pool, shield=shield, actor=attack.actor or state.active)
    try:
        chances = odds_of(rulebook, after_parry(rulebook, state, attack.actor, parry), attack)
        return AttackPreview(chances, parry_split(rulebook, state, attack, parry))
    except Refusal as refusal:
        return AttackPreview(None, None, plain(str(refusal)))
