"""What a rule module can add. The base rules call these points, and never name a module."""

from core.state import Combatant, State


def conditions(state: State, who: Combatant) -> list[str]:
    """Short marks for the GM's board, such as "held by Grub"."""
    return []
