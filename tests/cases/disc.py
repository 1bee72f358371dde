from sandbox import Scene, Vector

scene = Scene("Hard disc")
b = scene.parameter("b", 0.1, "m", valid=(0, 2))
p = Vector(scene.coordinate("x", "m", start=-5, rate=1), scene.coordinate("y", "m", start=b))
puck = scene.body("puck", 1, p)
scene.constraint("disc", p.length - 0.5, one_sided=True, closes="hit")
scene.result("speed", puck.velocity.length, "m/s")
