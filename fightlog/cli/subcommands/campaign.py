"""The commands that look over a whole campaign."""

from fightlog.campaign_text import encounters_as_text, fights_as_text, stats_as_text
from fightlog.cli.files import File, Json, WhichFight, Who, open_existing
from fightlog.cli.output import say_result


def fights(file: File, as_json: Json = False) -> None:
    """List the fights in a file, with who won and who fell."""
    with open_existing(file) as fight:
        found = fight.fights()
    say_result(found, fights_as_text, as_json=as_json)


def stats(file: File, which: WhichFight = None, who: Who = "", as_json: Json = False) -> None:
    """Show a table of statistics for each fight, and each hero's totals."""
    with open_existing(file) as fight:
        found = fight.history().stats(fight=which, who=who)
    say_result(found, stats_as_text, as_json=as_json)


def encounters(file: File, as_json: Json = False) -> None:
    """List the prepared encounters."""
    with open_existing(file) as fight:
        found = fight.setup().encounters()
    say_result(found, encounters_as_text, as_json=as_json)
