"""What many open pages cost the server, counted in calls."""

import asyncio
import json
import threading
from collections import Counter
from contextlib import closing

import pytest

from fightlog import Fight, FileProblem
from fightlog.files.watch import Watch
from fightlog.web import shared as sharing
from fightlog.web.shared import SharedFight


@pytest.fixture
def shared(bridge, monkeypatch):
    monkeypatch.setattr(sharing, "_POLL_SECONDS", 0.01)
    with closing(SharedFight(str(bridge))) as fight:
        yield fight


class CountedView:
    """The latest entry's number. While `may_finish` is clear, it is slow."""

    def __init__(self):
        self.drawn = []
        self.has_begun, self.may_finish = threading.Event(), threading.Event()
        self.may_finish.set()

    def __call__(self, fight):
        number = fight.status().entry
        self.has_begun.set()
        assert self.may_finish.wait(20)
        self.drawn.append(number)
        return number


def run(scenario):
    return asyncio.run(asyncio.wait_for(scenario(), 15))


async def opened(shared, view=None):
    """Without a view, the GM's stream."""
    stream = (shared.stream(view) if view else shared.gm_stream()).body_iterator
    assert "retry" in await anext(stream)
    return stream


async def page(stream):
    return json.loads((await anext(stream))["data"])


async def pages(streams):
    return await asyncio.gather(*map(page, streams))


async def held_up(view, stream):
    """The stream's next page, once the view has read the fight and before it has finished."""
    view.may_finish.clear()
    coming = asyncio.create_task(page(stream))
    await asyncio.to_thread(view.has_begun.wait, 20)
    return coming


def click(shared):
    return shared.use(lambda fight: fight.do("note click").number)


def test_a_view_is_worked_out_once_for_each_change_however_many_streams_show_it(shared):
    view = CountedView()

    async def scenario():
        streams = [await opened(shared, view) for _ in range(20)]
        assert await pages(streams) == [35] * 20
        await click(shared)
        assert await pages(streams) == [36] * 20
        assert await page(await opened(shared, view)) == 36

    run(scenario)
    assert view.drawn == [35, 36]


def test_the_file_is_polled_once_for_all_streams(shared, monkeypatch):
    async def scenario():
        streams = [await opened(shared, None if n % 2 else lambda fight: 1) for n in range(20)]
        await pages(streams)
        polls = []

        def head(fight):
            polls.append(fight)
            raise FileProblem("Gone.")

        monkeypatch.setattr(Fight, "head", head)
        told = [(each["code"], each["error"] == "Gone.") for each in await pages(streams)]
        assert told == [("file-problem", False), ("file-problem", True)] * 10
        assert len(polls) == 1

    run(scenario)


def test_the_files_notices_are_worked_out_once_for_each_poll_and_never_for_a_view(shared, monkeypatch):
    counts = Counter()
    notices, head = Watch.notices, SharedFight._head
    monkeypatch.setattr(Watch, "notices", lambda watch: counts.update(["notices"]) or notices(watch))
    monkeypatch.setattr(SharedFight, "_head", lambda self: counts.update(["polls"]) or head(self))

    async def scenario():
        streams = [await opened(shared), await opened(shared, CountedView())]
        await pages(streams)
        await click(shared)
        await pages(streams)

    run(scenario)
    assert counts["notices"] == counts["polls"] >= 3


def test_a_change_that_leaves_a_view_as_it_was_sends_no_page(shared):
    view = CountedView()

    async def scenario():
        stream = await opened(shared, lambda fight: view(fight) > 36)
        assert await page(stream) is False
        coming = asyncio.create_task(page(stream))
        await click(shared)
        while 36 not in view.drawn:
            await asyncio.sleep(0.01)
        await click(shared)
        assert await coming is True

    run(scenario)


def test_neither_a_click_nor_the_gms_stream_waits_for_the_players_view(shared):
    view = CountedView()

    async def scenario():
        coming = await held_up(view, await opened(shared, view))
        assert await click(shared) == 36
        assert (await page(await opened(shared)))["head"] == (await shared.use(Fight.head)).hash
        view.may_finish.set()
        assert await coming == 35

    run(scenario)


def test_a_page_that_is_opened_after_a_change_never_gets_the_view_from_before_it(shared):
    view = CountedView()

    async def scenario():
        early = await held_up(view, await opened(shared, view))
        await click(shared)
        late = asyncio.create_task(page(await opened(shared, view)))
        await asyncio.sleep(0.1)  # so that it finds the older view under way
        view.may_finish.set()
        assert [await early, await late] == [35, 36]

    run(scenario)


def test_a_page_that_is_closed_does_not_take_the_view_from_the_others(shared):
    view = CountedView()

    async def scenario():
        leaving = await held_up(view, await opened(shared, view))
        staying = asyncio.create_task(page(await opened(shared, view)))
        await asyncio.sleep(0.1)  # so that both wait for the same work
        leaving.cancel()
        view.may_finish.set()
        assert await staying == 35

    run(scenario)
    assert view.drawn == [35]


def test_a_view_that_failed_is_tried_again_though_the_file_has_not_changed(shared):
    failures = [FileProblem("A secret is damaged.")]

    def view(fight):
        if failures:
            raise failures.pop()
        return "whole"

    async def scenario():
        stream = await opened(shared, view)
        failure = await anext(stream)
        assert (failure["event"], "secret" in failure["data"], await page(stream)) == (
            "failure",
            False,
            "whole",
        )

    run(scenario)
