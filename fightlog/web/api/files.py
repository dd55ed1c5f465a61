"""The fight's file: choosing one from the folder that the server was started in, and its notices."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from events.errors import FightlogError, FileProblem, Refusal
from events.text import encodable, quote_input
from fightlog.fight import Fight
from fightlog.results import Notice
from fightlog.web.shared import SharedFight
from fightlog.web.views import Said

SUFFIX = ".fight"
# What any system takes as a file's name, and none as a path or a device.
_NEW_NAME = re.compile(r'(?!\.|(?i:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))[^\\/:*?"<>|\x00-\x1f]{1,60}')


def fights_in(folder: Path) -> dict[str, Path]:
    """By name, the latest first. A link could lead anywhere, so it is left out."""
    try:
        files = [each for each in folder.iterdir() if each.suffix.lower() == SUFFIX and each.is_file()]
        files = sorted(
            (each for each in files if not each.is_symlink()), key=lambda each: -each.stat().st_mtime
        )
    except OSError as error:
        raise FileProblem(f"The folder {encodable(str(folder))} can't be read ({error.strerror}).") from None
    return {encodable(each.name): each for each in files}


def listing(folder: Path) -> list[tuple[str, str]]:
    """Each name, and when it was last played."""
    return [
        (name, datetime.fromtimestamp(path.stat().st_mtime).strftime("%d %B %Y, %H:%M"))
        for name, path in fights_in(folder).items()
    ]


def _path(folder: Path, name: str, is_new: bool) -> Path:
    if not is_new:
        if path := fights_in(folder).get(name):
            return path
        raise Refusal(f"There is no fight called {quote_input(name)} in this folder.")
    name = name.strip().removesuffix(SUFFIX)
    if not _NEW_NAME.fullmatch(name):
        raise Refusal(
            'Give a name of up to 60 letters that does not begin with a dot, without \\ / : * ? " < > or |.'
        )
    path = folder / (name + SUFFIX)
    if path.exists() or path.is_symlink():
        raise Refusal(f"{path.name} is there already. Open it, or choose another name.")
    return path


async def choose(request: Request, name: str, is_new: bool = False, like_library: bool = False) -> None:
    """Once only, since a page that is open on one fight must never write to another."""
    state = request.app.state
    async with state.choosing:
        if state.shared:
            if name.strip().removesuffix(SUFFIX) != state.shared.title:
                raise Refusal(
                    f"{state.shared.title} is open. Reload this page for it, or start another server."
                )
        else:
            state.shared = await run_in_threadpool(_opened, state.folder, name, is_new, like_library)


def _opened(folder: Path, name: str, is_new: bool, like_library: bool) -> SharedFight:
    path = _path(folder, name, is_new)
    if is_new and like_library:
        with Fight.creating(path) as fight:
            fight.apply(fight.setup().library.rules())
    return SharedFight(str(path))


def library_has_rules() -> bool:
    """A library that can't be read must not keep a fight from being chosen."""
    with suppress(FightlogError), Fight.in_memory() as fight:
        return bool(fight.setup().library.rules())
    return False


def notices(fight: Fight) -> list[Notice]:
    return fight.copies().watch.notices()


def act_on_notice(fight: Fight, action: Literal["recover", "merge", "dismiss"], copy: int) -> Said:
    watch = fight.copies().watch
    if action == "recover":
        return Said(f"What could be got back is now in {watch.recover(copy)}, in this fight's folder.")
    if action == "merge":
        return Said(watch.merge(copy).text)
    watch.dismiss(copy)
    return Said()
