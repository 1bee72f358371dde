"""Machines in use: from an edit to a run, sweeps on all cores, and the memory of a long run."""

import math
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import sandbox
from benchmarks.figure import Figure
from benchmarks.launch import in_new_process
from benchmarks.watching import resident_megabytes
from sandbox.app.screens.loading import import_engine
from sandbox.core.parameters import TICKS_PER_SECOND, Setup
from sandbox.files import bundled
from sandbox.machines.edits import put
from sandbox.machines.machine import Machine
from sandbox.machines.parts import NamedPoint
from sandbox.play.catalogue import machine_scene
from sandbox.play.replay_file import load_replay, save_replay
from sandbox.play.session import Session
from sandbox.play.timeline import KEPT_SECONDS
from sandbox.study.worker_pool import core_count
from tools.driving import Game

EDITS = 30
MOST_MEGABYTES = 600


def edit_to_run() -> tuple[float, float]:
    """Seconds from moving a joint of the Strandbeest to its first tick, and those of a later tick."""
    import_engine()  # as the game does, which keeps the garbage collector out of the libraries
    machine = Machine.load(bundled("scenes") / "machines" / "strandbeest.machine")
    x, y = machine.place("a1_knee")
    times = []
    for edit in range(EDITS):
        started = time.process_time()
        session = Session(machine_scene(put(machine, NamedPoint("a1_knee", (x + edit / 1e4, y)))), Setup())
        session.step()
        times.append(time.process_time() - started)
    started = time.process_time()
    for _ in range(TICKS_PER_SECOND):
        session.step()
    return statistics.median(times), (time.process_time() - started) / TICKS_PER_SECOND


def cores_in_a_sweep() -> float:
    """How many cores are busy while a joint of the Strandbeest is swept."""
    clock, processor = time.perf_counter(), time.process_time()
    sandbox.run_batch("strandbeest", {"a1_knee.y": np.linspace(0.7, 0.72, 4 * core_count())}, until=3)
    return (time.process_time() - processor) / (time.perf_counter() - clock)


def hundred_bodies() -> Machine:
    """A row of 33 driven four-bars and a pendulum: every body moves, and every pin has a changing load."""
    machine = Machine()
    for number in range(33):
        x, (hub, foot, elbow, knee) = 2.0 * number, (f"{name}{number}" for name in "abcd")
        machine = (
            machine.add("point", hub, at=(x, 0), ground=True)
            .add("point", foot, at=(x + 1, 0), ground=True)
            .add("point", elbow, at=(x + 0.2 * math.cos(number), 0.2 * math.sin(number)))
            .add("point", knee, at=(x + 0.9, 0.7))
            .add("bar", ends=(hub, elbow))
            .add("bar", ends=(elbow, knee))
            .add("bar", ends=(foot, knee))
            .add("motor", at=hub, speed=2 + number / 20)
        )
    hung = machine.add("point", "hook", at=(-2, 0), ground=True).add("point", "tip", at=(-3, 0))
    return hung.add("bar", ends=("hook", "tip"))


def play_ten_minutes(folder: str) -> None:
    """Print the megabytes of the game at 1080p, and the seconds that it has kept. It saves a replay."""
    hundred_bodies().save(Path(folder, "hundred.machine"))
    with Game(str(Path(folder, "hundred.machine")), size=(1920, 1080)) as game:
        for second in range(1, KEPT_SECONDS + 1):
            game.screen.playback.run_to(second * TICKS_PER_SECOND)
            game.frame(0)
            game.ear.heard.clear()
        timeline = game.session.timeline
        save_replay(game.session, Path(folder, "hundred.replay"))
        print([resident_megabytes(), (timeline.last - timeline.first) / TICKS_PER_SECOND])


def open_replay(folder: str) -> None:
    """Print the seconds that it takes, and the megabytes afterwards."""
    started = time.process_time()
    session = load_replay(Path(folder, "hundred.replay"))
    session.read()
    print([time.process_time() - started, resident_megabytes()])


def measure() -> Iterator[Figure]:
    edit, tick = edit_to_run()
    yield Figure(
        "edit to run, 62 bodies", f"{1e3 * edit:.1f} ms", f"a tick {1e3 * tick:.2f} ms", "10 ms", edit < 0.01
    )
    busy, cores = cores_in_a_sweep(), core_count()
    yield Figure("cores busy in a sweep", f"{busy:.1f}", f"{cores} cores", "80%", busy >= 0.8 * cores)
    with tempfile.TemporaryDirectory() as folder:
        call = f"from benchmarks import machine_play; machine_play.{{}}({folder!r})"
        playing, kept = in_new_process(call.format("play_ten_minutes"))
        seconds, opened = in_new_process(call.format("open_replay"))
        size = Path(folder, "hundred.replay").stat().st_size / 1e6
    whole, target = "691 MB as whole states", f"{MOST_MEGABYTES} MB"
    holds = playing <= MOST_MEGABYTES and kept == KEPT_SECONDS
    yield Figure("ten minutes of 100 bodies", f"{playing:.0f} MB for {kept:.0f} s", whole, target, holds)
    measured = f"{opened:.0f} MB, from a file of {size:.0f} MB, in {seconds:.1f} s"
    yield Figure("its replay, opened", measured, whole, target, opened <= MOST_MEGABYTES)
