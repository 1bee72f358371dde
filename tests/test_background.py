import os
import re
import threading
from contextlib import closing
from pathlib import Path

import pytest

import sandbox
from sandbox.background import thread
from sandbox.background.process import WorkerProcess
from sandbox.background.thread import WorkerThread, in_background


def test_only_the_two_helpers_start_threads_and_processes():
    root = Path(sandbox.__file__).parent
    starts = re.compile(r"threading\.(Thread|Timer)\b|PoolExecutor|Popen|import multiprocessing")
    found = {path for path in root.rglob("*.py") if starts.search(path.read_text("utf-8"))}
    assert found == {root / "background" / "thread.py", root / "background" / "process.py"}


def test_jobs_keep_their_order_even_as_the_thread_comes_and_goes(monkeypatch):
    monkeypatch.setattr(thread, "_LINGER", 0)
    worker, done = WorkerThread("test"), []
    for number in range(300):
        job = worker.submit(done.append, number)
        if number % 3 == 2:
            job.result(10)
    assert done == list(range(300))


def test_a_job_that_fails_raises_in_the_caller():
    with pytest.raises(ZeroDivisionError):
        in_background(divmod, 1, 0).result(10)


def test_cancelling_drops_what_waits_and_finishes_what_has_begun():
    worker, has_begun, may_end = WorkerThread("test"), threading.Event(), threading.Event()
    first = worker.submit(lambda: has_begun.set() or may_end.wait(10))
    second = worker.submit(print)
    second.add_done_callback(lambda _: may_end.set())
    has_begun.wait(10)
    worker.cancel(wait=True)
    assert first.result(0) is True
    assert second.cancelled()


def double(parent):
    print("what a scene prints stays out of the channel", flush=True)
    parent.send((os.getpid(), 2 * parent.receive()))


def test_a_process_answers_and_then_is_known_to_have_ended():
    with closing(WorkerProcess(double)) as process:
        process.send([1.5])
        pid, answer = process.receive()
        assert pid != os.getpid()
        assert answer == [1.5, 1.5]
        with pytest.raises(EOFError):
            process.receive()
