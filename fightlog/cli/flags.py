"""Help in which a flag has no type beside it. Typer's `<bool>` would suggest that it takes a value."""

from typing import Any

from typer.core import TyperCommand, TyperGroup


def _unlabelled(parameters: list[Any]) -> list[Any]:
    for each in parameters:
        if getattr(each, "is_flag", False):
            each.metavar = ""
    return parameters


class Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _unlabelled(super().get_params(ctx))


class Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _unlabelled(super().get_params(ctx))
