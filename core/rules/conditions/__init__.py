"""What a combatant can suffer or be busy with, and how that runs its course."""
