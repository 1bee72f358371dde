"""How a frame's time is shared out: among the gallery's cards, and with work in the background."""

import threading
import time
from collections import Counter

from sandbox.app.screens.gallery.rota import Rota
from sandbox.background import spare_time
from sandbox.background.thread import in_background


def turns_in_30_frames(monkeypatch, cost):
    clock, rota, turns = [0.0], Rota(), Counter()
    monkeypatch.setattr(time, "perf_counter", lambda: clock[0])
    for _ in range(30):
        rota.begin_frame("abcdefg", lit="a")
        for name in "abcdefg":
            if rota.turn_of(name) == rota.frame:
                rota.paint(name, lambda: clock.append(clock.pop() + cost))
                turns[name] += 1
    return turns


def test_on_a_fast_machine_every_card_is_painted_in_every_frame(monkeypatch):
    assert turns_in_30_frames(monkeypatch, 1e-4) == dict.fromkeys("abcdefg", 30)


def test_on_a_slow_machine_only_the_lit_card_is_and_the_others_have_every_third_frame(monkeypatch):
    turns = turns_in_30_frames(monkeypatch, 1.0)
    assert turns.pop("a") == 30
    assert len(turns) == 6
    assert set(turns.values()) <= {10, 11}  # all have the first frame


def test_work_in_spare_time_waits_for_the_end_of_a_frame(monkeypatch):
    monkeypatch.setattr(spare_time, "_LONGEST_WAIT", 60)
    is_done = threading.Event()
    with spare_time.urgently():
        job = in_background(spare_time.in_spare_time()(is_done.set))
        assert not is_done.wait(0.1)
    job.result(60)
    assert is_done.is_set()


def test_a_frame_that_waits_for_such_work_is_not_stuck():
    with spare_time.urgently():
        job = in_background(spare_time.in_spare_time()(lambda: sum(n for n in range(10_000))))
        assert job.result(60) == 9999 * 5000
