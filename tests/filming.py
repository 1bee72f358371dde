"""A scene whose picture tells the time, for checking videos against the clock."""

import math
import time

IMPACT = math.sqrt(2 * 1.25 / 9.8)  # s: the ball falls 1.25 m, and then lies still

# The stage's red counts hundredths of a second, and its green turns on at the impact.
DROP = """
from sandbox import Look, Scene, draw

scene = Scene("Drop")
print("chatter")
drama = scene.parameter("drama", 0, slider=(0, 1))
ball = scene.body("ball", 1, (0, scene.coordinate("y", "m", start=1.25)))
scene.gravity(9.8)
scene.contact(ball, wall=(0, 0), normal=(0, 1), restitution=0)

class Clock(Look):
    ambience = None

    def voices(self, frame):
        return ()

    def backdrop(self, stage):
        green = 200 if stage.frame.events(100, "impact") else 40
        stage.canvas.rect(stage.camera.viewport, draw.Color(round(100 * stage.frame.t) % 250, green, 120))

    def trails(self, stage): ...

    def draw(self, stage): ...

    def pace(self, frame):
        return 0.25 if frame.now["drama"] else 1

    def follow(self, frame, events):
        return bool(events and frame.now["drama"])

scene.look = Clock
"""


def write_drop(folder):
    path = folder / "drop.py"
    path.write_text(DROP)
    return path


def stage_color(video, seconds):
    rgb = video.rgb_at(seconds)
    return rgb[int(0.45 * len(rgb)), rgb.shape[1] // 3].tolist()


def shown_time(video, seconds):
    return stage_color(video, seconds)[0] / 100


def impact_seen(video):
    return next(at for at in video.times if stage_color(video, at)[1] > 120)


def wait_for(game, is_done, patience=120):
    """No game time goes by."""
    deadline = time.monotonic() + patience
    game.frame(0)
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(0.05)
        game.frame(0)


def finish_files(game):
    wait_for(game, lambda: not game.app.capture.is_busy)
