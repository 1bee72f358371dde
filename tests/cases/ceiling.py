from sandbox import Scene

scene = Scene("Throw")
v = scene.parameter("v", 10, "m/s")
y = scene.coordinate("y", "m", rate=v)
scene.body("ball", 1, (0, y))
scene.gravity(9.8)
up = scene.event("passes", falls=4 - y)
scene.result("when", up.time, "s", exists=up.happened)
