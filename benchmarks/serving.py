"""What the table waits for: the server's answers, and the odds of an attack.

Each fight is under way, and its entry 2 adds Hero1 to Hero4 with `melee=60`. Only copies are written to.
"""

import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import PROGRAM, Cost, Figure, best_of, call, process
from benchmarks.pages import GMPage, Streams, served
from events.combat.attacks import Attack
from fightlog import Fight
from fightlog.language.writer import quote

_ROUNDS = 9
_PLAYERS = 20
_PAUSE_SECONDS = 0.25  # after which the server sends a click on at once, and not at its next poll
_CLICKS = 60  # enough to span several of the server's polls, since one click may slip between two


@contextmanager
def _copy_of(path: Path) -> Iterator[Path]:
    with TemporaryDirectory(dir=path.parent) as folder:
        copy = Path(shutil.copy(path, folder))
        with Fight.open(copy) as fight:
            fight.run("note flushed\nundo")  # so that writing the copy out is not what is timed
        yield copy


@contextmanager
def _gm_page(path: Path) -> Iterator[GMPage]:
    with _copy_of(path) as copy, served(copy) as port, GMPage(port) as page:
        yield page


def _healthiest(path: Path) -> tuple[str, str]:
    """A hero and a foe, quoted. The odds of dropping somebody who is already down would be no work."""
    with Fight.open(path) as fight:
        board = fight.status()
    present = [who for who in board.combatants if who.health != "dead" and not who.left]
    names = [who.name for who in sorted(present, key=lambda who: -who.hp)]
    hero, foe = (next(n for n in names if n.startswith("Hero") == is_hero) for is_hero in (True, False))
    return quote(hero), quote(foe)


def _clicks(page: GMPage, hero: str, players: int) -> Cost:
    # The players see a hero's hit points, so each click changes their page.
    lines = [f"damage {hero} 1", f"heal {hero} 1"] * (_CLICKS // 2)
    with Streams(page.port, ["/api/players/events"] * players):
        page.wake()
        return call(lambda: [page.click(line) for line in lines])


def players(path: Path) -> Iterator[Figure]:
    hero, _ = _healthiest(path)
    with _gm_page(path) as alone, _gm_page(path) as watched:
        none, many = best_of(
            _ROUNDS, partial(_clicks, alone, hero, 0), partial(_clicks, watched, hero, _PLAYERS)
        )
    yield Figure(
        f"A click with {_PLAYERS} players' pages open against none", many.seconds / none.seconds, 1.5
    )


def _followed(page: GMPage, hero: str, phones: list[str]) -> Cost:
    """From each click until the last phone has it. The pauses between them are not counted."""
    seconds = 0.0
    with Streams(page.port, phones) as streams:
        for index, line in enumerate([f"damage {hero} 1", f"heal {hero} 1"] * 4, 1):
            time.sleep(_PAUSE_SECONDS)
            page.wake()
            began = time.perf_counter()
            page.click(line)
            streams.sizes_of(index)
            seconds += time.perf_counter() - began
    return Cost(seconds)


def phones(path: Path) -> Iterator[Figure]:
    """Both tables have the same party. At one each has a seat and a phone, and at the other only one has."""
    hero, _ = _healthiest(path)
    with _gm_page(path) as small, _gm_page(path) as large:
        for page in (small, large):
            page.wake()
            page.click(f"add Guest count={_PLAYERS} side=heroes hp=50")
        small.wake()
        one = [small.give_seat("Guest1")]
        many = [large.give_seat(f"Guest{number + 1}") for number in range(_PLAYERS)]
        few, all_of_them = best_of(
            _ROUNDS, partial(_followed, small, hero, one), partial(_followed, large, hero, many)
        )
    work = f"{_PLAYERS} phones with a seat each following a click, against one"
    yield Figure(work, all_of_them.seconds / few.seconds, 1.5)


def _request(page: GMPage, *, keep: bool) -> Cost:
    page.wake()
    if not keep:
        page.hang_up()
    return call(partial(page.get, "/players"))


def connections(path: Path) -> Iterator[Figure]:
    with _gm_page(path) as page:
        new, kept = best_of(5 * _ROUNDS, *(partial(_request, page, keep=keep) for keep in (False, True)))
    yield Figure("A request on a kept connection against a new one", kept.seconds / new.seconds, 1.2)


def odds(path: Path) -> Iterator[Figure]:
    line = "{}: attack {}".format(*_healthiest(path))
    board, chances = best_of(
        3 * _ROUNDS, partial(process, PROGRAM, "status", path), partial(process, PROGRAM, "odds", path, line)
    )
    yield Figure("`odds` against `status`", chances.seconds / board.seconds, 1.6)


def _get(page: GMPage, address: str) -> Cost:
    page.wake()
    return call(partial(page.get, address))


def after_a_correction(tenth: Path) -> Iterator[Figure]:
    """`tenth` has 10,000 entries."""
    with _gm_page(tenth) as untouched, _copy_of(tenth) as copy:
        with Fight.open(copy) as fight:
            fight.do("fix 2 melee=61")
        with served(copy) as port, GMPage(port) as corrected:
            before, after = best_of(
                _ROUNDS, *(partial(_get, page, "/api/view") for page in (untouched, corrected))
            )
    work = "The GM's page after a correction of entry 2 of 10,000, against before"
    yield Figure(work, after.seconds / before.seconds, 1.5)


def _bytes_for_a_click(path: Path) -> tuple[int, int]:
    """To the GM's page, and to a player's."""
    hero, _ = _healthiest(path)
    with _gm_page(path) as page, Streams(page.port, ["/api/view/events", "/api/players/events"]) as streams:
        page.wake()
        answers = page.click(f"damage {hero} 1")
        to_gm, to_player = streams.sizes_of(1)
    return answers + to_gm, to_player


def traffic(short: Path, tenth: Path) -> Iterator[Figure]:
    """The fights have 300 and 10,000 entries."""
    sizes = map(_bytes_for_a_click, (short, tenth))
    for whose, few, many in zip(("the GM's", "a player's"), *sizes, strict=True):
        yield Figure(f"Bytes to {whose} page for a click, on 10,000 entries against 300", many / few, 1.5)


def _attack_30_back(path: Path) -> int:
    with Fight.open(path) as fight:
        last = fight.status().entry
        steps = fight._timeline.in_force(last, including=last - 60).steps()
        attacks = [step.number for step in steps if isinstance(step.command, Attack)]
    return min(attacks, key=lambda number: abs(last - 30 - number))


def timeline(short: Path, large: Path, sizes: str) -> Iterator[Figure]:
    with ExitStack() as stack:
        clicks = [
            partial(_get, stack.enter_context(_gm_page(path)), f"/api/entry/{_attack_30_back(path)}")
            for path in (short, large)
        ]
        few, many = best_of(_ROUNDS, *clicks)
    yield Figure(f"A click on the timeline, on {sizes}", many.seconds / few.seconds, 1.5)
