"""Fightlog: an event-sourced combat tracker. Only these names are public."""

from events.errors import FightlogError, FileProblem, Refusal
from fightlog.fight import Fight
from fightlog.reply import Reply
from projections.board import CombatantStatus, Status

__all__ = ["CombatantStatus", "Fight", "FightlogError", "FileProblem", "Refusal", "Reply", "Status"]
