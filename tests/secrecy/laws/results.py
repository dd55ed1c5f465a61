"""The visible results of a fight, read from the GM's events with none of the code that the players get.

Two fights are twins only while these agree. A secret can change them: an extra hit point keeps a foe on
its feet, and a hidden combatant's turn closes an offer to resist.
"""

from msgspec.structs import replace

from events.references import RefersTo, rewrite
from tests.support import state_of, steps_of

# The stalker is in both twins, and attacks from hiding. Only its name and figures differ.
STALKER, ITS_OTHER_NAME = "Shade", "Orc"
# Someone in sight under an alias, whose true name differs.
MASKED, ITS_TRUE_NAME = "Mask", "Ghoul"
# Begins the name of each combatant who is in one twin only. The first two are numbered 01 and 02.
LURKER = "Imp0"
# Someone in sight, who is numbered on from those two in the twin that has them.
NUMBERED, ITS_OTHER_NUMBER = "Imp1", "Imp3"
OTHER_NAMES = {STALKER: ITS_OTHER_NAME, MASKED: ITS_TRUE_NAME, NUMBERED: ITS_OTHER_NUMBER}
SECRET_SPELL, SECRET_WEAPON, SECRET_LABEL, SECRET_MARK = "doombolt", "soulreaper", "betrayal", "Geas"
SECRET_ZONE = "vault"

_TURNS = ("activation-began", "activation-resumed")
_OF_THE_FIELD = ("placed", "zone-laid", "zone-removed")
_OF_THE_TABLE = (
    "fight-started",
    "fight-ended",
    "option-set",
    "weapon-defined",
    "table-loaded",
    "table-removed",
    "traits-set",
)
# What anyone in the room can tell of a foe, besides its attacks.
_OF_A_FOE = (
    *("activation-began", "footing-changed", "health-changed", "hold-broken", "hold-taken", "knocked-back"),
    *("finishing-blow-struck", "left", "offhand-changed", "prepared", "stasis-switched", "stun-changed"),
    *("sundered", "weapon-wielded", "field-flashed"),
    *("activation-delayed", "activation-resumed", "mark-counted", "mark-ended", "renamed", "moved"),
)


def visible_results(fight):
    heroes, found, active = set(), [], ""
    sneaks = {}  # compared only between steps, since a hidden turn can move where in a step one ends
    for step in steps_of(fight):
        facts = []
        for event in _but_for_unseen_victims(step.events):
            if event.tag() == "combatant-added" and event.sheet.side == "heroes":
                heroes.add(event.name)
            if event.tag() == "renamed" and event.name in heroes:
                heroes.add(event.new)
            active = event.name if event.tag() in _TURNS else active
            if event.tag() == "sneaked" and event.name in heroes and not event.name.startswith(LURKER):
                sneaks[event.name] = _common_name(event.target)
            if fact := _fact(step, event, heroes):
                facts.append(fact)
        found += facts
        passes = any(event.tag() in _TURNS for event in step.events)
        if facts and not (passes and active.startswith(LURKER)):
            found.append(("end of the step", dict(sneaks)))
    state = state_of(fight)
    return [*found, _common_name(state.active), _without_lurkers(state.order)]


def _but_for_unseen_victims(events):
    """Nobody knows that an attack on a zone has caught a lurker."""
    if not any(event.tag() == "zone-attacked" for event in events):
        return events
    return [each for each in events if not getattr(each, "target", "").startswith(LURKER)]


def _of_the_field(event):
    if event.tag() == "placed":
        return (names := _without_lurkers(event.names)) and (names, event.zone)
    if event.encounter or SECRET_ZONE in (event.zone, getattr(event.zone, "name", "")):
        return None
    if event.tag() == "zone-removed":
        return event
    return replace(event.zone, next=tuple(each for each in event.zone.next if each != SECRET_ZONE))


def _without_lurkers(names):
    return [_common_name(name) for name in names if not name.startswith(LURKER)]


def _common_name(name):
    return next((usual for usual, other in OTHER_NAMES.items() if other == name), name)


def _is_secret(event):
    if event.tag() == "weapon-defined":
        return event.weapon.name in (SECRET_SPELL, SECRET_WEAPON)
    if event.tag() == "mark-placed" and event.mark.name == SECRET_MARK:  # even once its preset is dropped
        return True
    return getattr(getattr(event, "mark", event), "secret", getattr(event, "secret", False))


def _fact(step, event, heroes):
    tag, name = event.tag(), getattr(event, "name", "")
    if tag in ("combatant-added", "sheet-edited", *_OF_THE_FIELD):
        return _of_the_field(event) if tag in _OF_THE_FIELD else _sheet(event, heroes)
    if _is_secret(event):
        return replace(event, title="", secret=False) if tag == "fight-started" else None
    event = _without_secret_terms(rewrite(event, RefersTo.COMBATANT, _common_name))
    if tag == "dice-rolled":
        return (
            event if event.public or (event.owner in heroes and not event.owner.startswith(LURKER)) else None
        )
    if tag == "renamed" and name.startswith(LURKER) != event.new.startswith(LURKER):
        return event
    if tag in ("overridden", "marked", "disengaged") or (tag == "sneaked" and not event.target):
        return None  # the GM's affair, or bookkeeping
    if tag == "round-began":
        return event.round, _without_lurkers(event.order)
    if tag in ("challenged", "challenge-ruled"):
        is_ours = event.by in heroes and not event.by.startswith(LURKER)
        return (tag, event.by, event.reason, getattr(event, "upheld", None)) if is_ours else None
    if not name:
        return event if tag in _OF_THE_TABLE or (tag == "noted" and event.public) else None
    if tag == "interrupted":
        return None if name.startswith(LURKER) else (tag, event.name)
    parties = [name, getattr(event, "target", name)]
    if any(each.startswith(LURKER) for each in parties):
        # A lurker gives itself away by striking at someone in sight, or being struck at by the party.
        is_blow = tag in ("attack-resolved", "finishing-blow-struck")
        ours = any(each in heroes and not each.startswith(LURKER) for each in parties)
        return event if ours or (is_blow and not parties[1].startswith(LURKER)) else None
    if tag == "tested" and step.command.subject().startswith(LURKER):  # a Spot test that nobody knows of
        return None
    return _of_someone_in_both(step, event, heroes)


def _without_secret_terms(event):
    """Whether a roll succeeded can be seen, and what a secret mark added to it can't."""
    if not hasattr(event, "sum"):
        return event
    whole = event.sum
    terms = tuple(term for term in whole.terms if term.rule != "secret-mark")
    return replace(event, sum=replace(whole, terms=terms, total=int(whole.succeeded)))


def _sheet(event, heroes):
    if event.sheet.hidden and event.name.startswith(LURKER):
        return None
    is_by_name = not (event.sheet.hidden or event.sheet.alias)
    name = event.name if event.name != ITS_OTHER_NUMBER and is_by_name else _common_name(event.name)
    if event.name in heroes:
        return name, rewrite(event, RefersTo.COMBATANT, _common_name)
    if (
        event.tag() == "sheet-edited"
        and (event.changes.hidden, event.changes.alias) == (None, None)
        and not event.removed
    ):
        return None
    return name, event.sheet.alias, event.sheet.side, event.sheet.hidden


def _of_someone_in_both(step, event, heroes):
    tag, ours = event.tag(), event.name in heroes
    if getattr(event, "target", "") == STALKER and tag in ("attack-resolved", "critical-scored"):
        return (tag, event.name) if tag == "attack-resolved" else None
    if event.name == STALKER and tag in ("bleeding-changed", "health-changed", "injured"):
        return None
    if tag == "attack-resolved" and not (ours and event.target in heroes):
        damage = event.damage if event.target in heroes else None
        return event.name, event.target, event.result, damage, event.sum.faces if ours else None
    if tag == "critical-scored":
        return replace(event, steps=()) if event.target in heroes else (event.target, event.effects)
    if tag in ("joined", "reacted", "aid-given") and (tag == "joined" or not ours):
        return tag, event.name, getattr(event, "reaction", ""), getattr(event, "target", "")
    if ours or tag in _OF_A_FOE:
        return event
    if tag == "healed" and step.command.verb() in ("heal", "use") and event.name != STALKER:
        return tag, event.name  # that it happened, and not by how much
    details = {
        "bleeding-changed": lambda: event.bleed > 0,
        "dying-changed": lambda: bool(event.of_hits),  # anyone can tell that it is dying of its hits
        "injured": lambda: (event.injury.location, event.injury.severed),
        "mark-placed": lambda: (event.mark.name, event.mark.rounds, event.mark.lasting),
        "zone-attacked": lambda: event.zone,
        "wounds-carried": lambda: event.carried.bleed > 0,
    }
    return (tag, event.name, details[tag]()) if tag in details else None
