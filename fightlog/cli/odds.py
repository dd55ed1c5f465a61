"""Printing the odds, apart from the commands so that it needs no Typer."""

from fightlog.cli.output import say_json
from fightlog.fight import Fight
from fightlog.terminal.output import say


def show_odds(path: str, line: str, *, as_json: bool) -> None:
    with Fight.open(path, create=False) as fight, fight.held():
        chances = fight.odds(line)
    if as_json:
        say_json(chances)
    else:
        say(str(chances))
