"""The program's commands, in the groups that its help shows."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from fightlog import diagnostics
from fightlog.cli.subcommands import (
    armour,
    disputes,
    exchange,
    forecasting,
    house_rules,
    loading,
    playing,
    recovery,
    tables,
    viewing,
    whatif,
)


class _Command(TyperCommand):
    """A flag has no type beside it in the help. Typer's `<bool>` would suggest that it takes a value."""

    def get_params(self, ctx: Any) -> list[Any]:
        return _unlabelled(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _unlabelled(super().get_params(ctx))


def _unlabelled(parameters: list[Any]) -> list[Any]:
    for each in parameters:
        if getattr(each, "is_flag", False):
            each.metavar = ""
    return parameters


app = typer.Typer(cls=_Group, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

_GROUPS: dict[str, tuple[Callable[..., None], ...]] = {
    "Play": (playing.demo, playing.play, playing.serve, playing.seat, playing.run, playing.do),
    "Look": (viewing.status, viewing.log, viewing.odds, forecasting.forecast, viewing.help_),
    "Run a campaign": (viewing.encounters, viewing.fights, viewing.stats),
    "Settle a dispute": (viewing.why, viewing.replay, disputes.audit, disputes.fork, disputes.diff),
    "Get a fight back": (recovery.recover, recovery.merge),
    "Set up": (loading.roster, tables.tables, loading.presets, loading.new, loading.carry, armour.armour),
    "House rules": (house_rules.rules, whatif.whatif),
    "Take it with you": (exchange.export, exchange.import_, exchange.schema),
}
for _panel, _commands in _GROUPS.items():
    for _command in _commands:
        # In `do FILE fix 23 -shield`, the last word is not an option.
        _settings = {"ignore_unknown_options": _command is playing.do}
        app.command(
            _command.__name__.rstrip("_"),
            cls=_Command,
            rich_help_panel=_panel,
            context_settings=_settings,
        )(_command)

_library = typer.Typer(cls=_Group, invoke_without_command=True, callback=house_rules.library)
for _command in (house_rules.add, house_rules.list_, house_rules.remove):
    _library.command(_command.__name__.rstrip("_"), cls=_Command)(_command)
app.add_typer(_library, name="library", rich_help_panel="House rules")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"fightlog {version('fightlog')}")
        raise typer.Exit


@app.callback()
def fightlog(
    verbose: Annotated[bool, typer.Option("--verbose", help="Print diagnostics to standard error.")] = False,
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """A combat tracker that can undo, correct and explain anything. Begin with `fightlog demo`."""
    if verbose:
        diagnostics.enable()
