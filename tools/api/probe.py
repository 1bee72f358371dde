"""A scene that declares one of everything that returns an object, and hands those objects to the survey."""

from sandbox import Look, Scene, Stage, Vector
from tools.api.surface import specimens

scene = Scene("Probe")
gravity = scene.parameter("gravity", 9.8, "m/s^2")
x, y = scene.coordinate("x", "m", start=0.6), scene.coordinate("y", "m")
ball = scene.body("ball", 1, Vector(x, y))
scene.gravity(gravity)
scene.result("height", y, "m")
specimens.update(
    Scene=scene,
    Vector=ball.position,
    body=ball,
    constraint=scene.constraint("rope", 1 - ball.position.length, one_sided=True),
    event=scene.event("low", falls=y + 0.01),
    wire=scene.wire(lambda s: (s, -1), -1, 1),
)


class ProbeLook(Look):
    def draw(self, stage: Stage) -> None:
        specimens.update(
            Stage=stage,
            settings=stage.settings,
            Frame=stage.frame,
            Values=stage.now,
            Series=stage.frame.past(1, 2),
        )
        specimens["draw.Camera"] = stage.camera


scene.look = ProbeLook
