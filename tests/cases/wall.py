from sympy import Abs, Max, cos, sin

from sandbox import Scene, Vector

scene = Scene("Over the wall")
angle = scene.parameter("angle", 0.3, "rad", slider=(0.1, 1.4))
p = Vector(scene.coordinate("x", "m", rate=20 * cos(angle)), scene.coordinate("y", "m", rate=20 * sin(angle)))
scene.body("shot", 1, p)
scene.gravity(9.8)
flying, done = scene.phase("flying"), scene.phase("done", ends_round=True)
land = scene.event("land", falls=p.y, then=done)
hit = scene.event("hit", falls=Max(Abs(p.x - 16) - 1, p.y - 3), then=done)
scene.result("range", p.x, "m", exists=done)
scene.result("apex", scene.peak(p.y), "m")
