import gc
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from core.engine.rule import Rule
from core.hooks import ACTIVATION_BEGINS
from core.rules.conditions import health
from fightlog import Fight, FightlogError, Refusal
from projections.forecasts.request import ForecastRequest
from tests.forecasts.scene import paper
from tests.mishaps import eventually
from tests.support import PROGRAM, play, program

posix = pytest.mark.skipif(sys.platform != "linux", reason="it looks into /proc")


@pytest.fixture(scope="module")
def workers():
    with Fight.in_memory().forecasts().forecaster(2, background=True) as forecaster:
        yield forecaster


def test_a_seed_gives_the_same_answer_in_this_process_and_in_spawned_ones(bridge, workers):
    with Fight.open(bridge) as fight:
        work = fight.forecasts().forecasting(
            ForecastRequest(at=28, change=("fix 28 shield",), runs=45, seed="7")
        )
        assert work(workers) == fight.forecast(at=28, change="fix 28 shield", runs=45, seed=7)
    assert {type(each).__name__ for each in multiprocessing.active_children()} == {"SpawnProcess"}


def test_so_does_a_forecast_that_stops_at_a_margin(workers):
    work = paper().forecasts().forecasting(ForecastRequest(change=("edit Ann ob=60",), margin=6))
    assert work(workers) == paper().forecast(change="edit Ann ob=60", margin=6)


def test_the_program_gives_the_same_answer_and_the_same_run_on_any_number_of_cores(bridge, tmp_path):
    def on(cores):
        path = tmp_path / f"{cores}.fight"
        done = program(
            "forecast", bridge, "--at", 7, "--json", "--cores", cores, "--show", "worst", "-o", path
        )
        with Fight.open(path) as run:
            return json.loads(done.stdout), list(run.log())

    assert on(1) == on(3)


def test_a_rules_refusal_in_another_process_keeps_its_words(workers):
    fight = paper(b="at=9")
    fight.setup().load_tables([(b"Roll,1,2,3,4,5\n1-150,1,1,1,1,1", "t.csv")], weapon="sword")
    with pytest.raises(Refusal, match="Bob has armour type 9"):
        fight.forecasts().forecasting(ForecastRequest(runs=5))(workers)


_CURSE = Rule("curse")
_CURSE.on(ACTIVATION_BEGINS, order=1)(lambda decision, who: health.hurt(decision, who, who.name == "Bob"))


class Cursed(Fight):
    rulebook = Fight.rulebook.with_rules(_CURSE)


def test_other_processes_play_by_a_subclasss_rulebook():
    fight = play(
        "add Ann side=heroes hp=1 ob=-900; add Bob hp=1 ob=900; start Ann Bob", fight=Cursed.in_memory()
    )
    with fight.forecasts().forecaster(background=True) as forecaster:
        assert fight.forecasts().forecasting(ForecastRequest(runs=5))(forecaster).party_wins == 1


def test_progress_counts_up_to_the_runs():
    told = []
    paper().forecast(runs=100, progress=lambda done, total: told.append((done, total)))
    assert len(told) > 2
    assert (sorted(told), told[-1]) == (told, (100, 100))


def test_an_exception_from_progress_stops_the_work_and_the_next_answer_is_whole(workers):
    def stop(done, total):
        raise TimeoutError

    fight = paper()
    for runs in (1_000_000, 100):
        with pytest.raises(TimeoutError):
            fight.forecasts().forecasting(ForecastRequest(runs=runs))(workers, stop)
    assert fight.forecasts().forecasting(ForecastRequest(runs=100))(workers) == fight.forecast(runs=100)


def test_an_answer_is_remembered_until_something_that_bears_on_it_changes():
    fight, played = paper(), []
    with Fight.in_memory().forecasts().forecaster() as forecaster:
        for line in ("note one", "add Imp hp=1 encounter=pit", "mark Ann Blessed"):
            fight.do(line)
            fight.forecasts().forecasting(ForecastRequest(runs=1))(
                forecaster, lambda *_, line=line: played.append(line)
            )
    assert played == ["note one", "mark Ann Blessed"]


def test_memory_does_not_grow_with_the_runs():
    def peak(runs):
        tracemalloc.start()
        fight.forecast(runs=runs)
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    fight = paper()
    gc.disable()  # a collection empties Python's free lists, whose filling would look like growth
    try:
        fight.forecast(runs=5000)  # so that all is loaded, and those lists are full
        assert peak(3000) < peak(300) + 20_000  # one pointer for each run would be more
    finally:
        gc.enable()


def test_a_worker_that_is_killed_gives_a_clear_error_and_the_next_forecast_has_new_ones():
    fight, others = paper(), set(multiprocessing.active_children())

    def kill(done, total):
        for each in set(multiprocessing.active_children()) - others:
            each.kill()

    with Fight.in_memory().forecasts().forecaster(background=True) as forecaster:
        with pytest.raises(FightlogError, match="has been stopped"):
            fight.forecasts().forecasting(ForecastRequest(runs=1_000_000))(forecaster, kill)
        assert fight.forecasts().forecasting(ForecastRequest(runs=5))(forecaster).runs == 5


def children_of(process):
    tasks = os.scandir(f"/proc/{process.pid}/task")
    return [pid for task in tasks for pid in Path(task.path, "children").read_text().split()]


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


@posix
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_a_forecast_that_is_stopped_leaves_no_process_and_no_traceback(bridge, stop, status):
    command = [*PROGRAM, "forecast", bridge, "--runs", "1000000", "--cores", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        assert eventually(lambda: len(children_of(process)) == 2)  # a worker, and Python's resource tracker
        children = children_of(process)
        if stop == signal.SIGKILL:  # a worker that has yet to be told what it is for can only complain
            assert eventually(lambda: any(list(Path(f"/proc/{pid}/task").iterdir())[1:] for pid in children))
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)  # Ctrl-C reaches the whole group
        assert process.wait(60) == status
        assert "Traceback" not in process.stderr.read()
    assert eventually(lambda: all(map(has_ended, children)))
