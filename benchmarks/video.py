"""Recording and rendering: speed beside real time, growth with length, and memory."""

import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.figure import Figure, growth
from benchmarks.watching import resident_megabytes
from sandbox.app.recording.export_spec import ExportSpec
from sandbox.app.recording.live import LiveVideo
from sandbox.app.recording.offline import OfflineRenderer
from sandbox.core.parameters import TICKS_PER_SECOND
from sandbox.files import user_folder
from sandbox.media.cues import Cue
from sandbox.play.replay_file import load_replay, save_replay
from sandbox.play.scene_request import SceneRequest
from sandbox.play.session import Session
from sandbox.study.playing import fire_at_once

SCENES = ("pendulum", "stick", "bead", "trebuchet", "jack")
MINUTES = 10


def started(name: str) -> Session:
    session = SceneRequest(name).session()
    fire_at_once(session)
    return session


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds on the clock, and of the processor over all threads."""
    clock, processor = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - clock, time.process_time() - processor


def render_time(name: str, seconds: int, folder: Path) -> tuple[float, float]:
    renderer, last = OfflineRenderer(started(name), ExportSpec(".mp4")), seconds * TICKS_PER_SECOND
    return timed(lambda: renderer.shoot(last, folder / "film.mp4", lambda done, total: None))


def replay_time(seconds: int, folder: Path) -> float:
    """Of the processor, to save one and to open it."""
    session, path = started("pendulum"), folder / "run.replay"
    for _ in range(seconds * TICKS_PER_SECOND):
        session.step()

    def save_and_open() -> None:
        save_replay(session, path)
        load_replay(path)

    return min(timed(save_and_open)[1] for _ in range(3))


def recording_memory(minutes: int) -> list[float]:
    """Megabytes in each minute of a 720p recording, fed as fast as the encoder takes it."""
    renderer = OfflineRenderer(started("pendulum"), ExportSpec(".mp4"))
    pictures = [renderer.picture_at(tick).pixels.copy() for tick in range(0, 40, 4)]
    video, samples, dropped = LiveVideo(), [], 0
    video.toggle()
    for number in range(minutes * 3600):
        cues = [] if number % 10 else [(Cue("impact"), 0.0)]
        video.add(pictures[number % len(pictures)], cues, "long", number / 60)
        assert video.recorder and not video.recorder.finished
        while video.recorder.dropped_frames > dropped:
            dropped = video.recorder.dropped_frames
            time.sleep(0.01)
            video.recorder.add_frame(pictures[number % len(pictures)], number / 60)
        if number % 360 == 359:
            samples.append(resident_megabytes())
    video.toggle()
    video.stop_if_due(minutes * 60)
    assert [news.status for news in video.results(wait=True)] == ["good"]
    return [statistics.median(samples[start : start + 10]) for start in range(0, len(samples), 10)]


def measure() -> Iterator[Figure]:
    folder = user_folder("videos")
    folder.mkdir(parents=True, exist_ok=True)
    for name in SCENES:
        clock, processor = render_time(name, 5, folder)
        measured = f"{5 / clock:.2f}× real time ({processor:.1f} s of processor)"
        yield Figure(f"render {name}, 720p at 60 fps", measured, "5 s of play", "1×", clock <= 5)
    short, long = (render_time("pendulum", seconds, folder)[1] for seconds in (4, 40))
    yield growth("render 40 s, against 4 s", short, long)
    yield growth("save and open a 600 s replay, against 60 s", *(replay_time(s, folder) for s in (60, 600)))
    first, *_, last = recording_memory(MINUTES)

    work = f"memory in minute {MINUTES} of a 720p recording"
    yield Figure(work, f"{last:.0f} MB", f"{first:.0f} MB in minute 1", "5% more", last <= 1.05 * first)
