"""The loudness of each toy's sound, by FFmpeg's EBU R 128 meter. From the root: python -m tools.loudness

Name scenes or files to measure only those. Each is rendered to a small MP4, from each of its presets.
"""

import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.filter import Graph

from sandbox.app.recording.export_spec import ExportSpec
from sandbox.app.recording.offline import OfflineRenderer
from sandbox.core.parameters import Setup
from sandbox.play.catalogue import load_scene, scene_names
from sandbox.play.session import Session
from sandbox.study.playing import fire_at_once, play_through

_SMALL = ExportSpec(".mp4", (64, 36), frame_rate=2, is_clean=True, is_bare=True)


class Level(NamedTuple):
    loudness: float  # LUFS, integrated
    peak: float  # dB of full scale


def level_of(frames: Iterable[av.AudioFrame]) -> Level:
    # FFmpeg holds the file until the graph is collected, and meanwhile Windows will not remove it.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        readings = Path(folder) / "readings.txt"  # as PyAV 15 cannot take them from the frames
        peak = _meter(frames, readings)
        loudness = readings.read_text().rpartition("=")[2]
    return Level(float(loudness or -np.inf), 20 * np.log10(max(peak, 1e-9)))


def _meter(frames: Iterable[av.AudioFrame], readings: Path) -> float:
    """Write down the loudness so far, as it goes, and return the highest sample."""
    graph, peak = Graph(), 0.0
    for number, frame in enumerate(frames):
        if not number:
            graph.link_nodes(
                graph.add_abuffer(
                    sample_rate=frame.sample_rate, format=frame.format.name, layout=frame.layout.name
                ),
                graph.add("ebur128", metadata="1"),
                graph.add("ametadata", mode="print", key="lavfi.r128.I", file=str(readings), direct="1"),
                graph.add("abuffersink"),
            ).configure()
        peak = max(peak, float(np.abs(frame.to_ndarray()).max()))
        graph.push(frame)
        with suppress(av.BlockingIOError):
            while True:
                graph.pull()
    return peak


def level_of_video(path: Path) -> Level:
    with av.open(str(path)) as video:
        return level_of(video.decode(audio=0))


def level_of_run(session: Session, folder: Path, ticks: int | None = None) -> Level:
    """Of what `sandbox render` would write, by default to the end of a round or of the usual run."""
    last = sum(1 for _ in play_through(session.copy(), ticks))
    fire_at_once(session)
    OfflineRenderer(session, _SMALL).shoot(last, folder / "run.mp4", lambda done, total: None)
    return level_of_video(folder / "run.mp4")


def main(targets: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for scene in map(load_scene, targets or scene_names()):
            setups = {name: preset.setup for name, preset in scene.presets.items()} or {"": Setup()}
            for name, setup in setups.items():
                loudness, peak = level_of_run(Session(scene, setup), Path(folder))
                print(f"{scene.name:20}{name:20}{loudness:6.1f} LUFS, peak {peak:5.1f} dB", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
