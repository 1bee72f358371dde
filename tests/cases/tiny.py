from sandbox import Scene

scene = Scene("Small oscillator")
A = scene.parameter("A", 1e-12, "m", valid=(0, 1))
x = scene.coordinate("x", "m", start=A)
scene.body("tip", 1, (x, 0))
scene.potential(500**2 * x**2 / 2)
scene.result("ratio", x / A)
