"""Laying out the field, and putting combatants on it. `core/basics/field/` says what follows."""
