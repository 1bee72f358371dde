"""A ball on a string that is struck too gently to loop the loop."""

from sandbox import Scene, Vector

scene = Scene(
    "Ball on a string",
    "How high does the string go slack?",
    about="""A string cannot push. Above the pivot its tension runs out at the height (v² − 2gl)/(3g), and
    the ball then flies on a parabola. It needs v² > 2gl to get above the pivot, and v² ≥ 5gl to go right
    round.""",
)
scene.group("Change, and press R", next_round=True)
speed = scene.parameter("speed", 6, "m/s", slider=(3, 8), symbol="v")
length = scene.parameter("length", 1, "m", slider=(0.5, 2), symbol="l")
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(1, 25), symbol="g")

x, y = scene.coordinate("x", "m", rate=speed), scene.coordinate("y", "m", start=-length)
ball = scene.body("ball", 1, (x, y))
scene.gravity(gravity)
string = scene.constraint(
    "string", length - Vector(x, y).length, one_sided=True, opens="slack", closes="snap"
)
scene.rope((0, 0), ball, length)
scene.readout("tension", string.force, "N")

slack = string.opening
scene.result("measured", scene.keep(slack, "height", y), "m", exists=slack.happened)
scene.result("theory", (speed**2 - 2 * gravity * length) / (3 * gravity), "m", exists=slack.happened)
