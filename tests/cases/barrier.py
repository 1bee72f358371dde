from sympy import exp

from sandbox import Scene

scene = Scene("Barrier")
w = scene.parameter("w", 0.2, "m")
x = scene.coordinate("x", "m", start=-5, rate=1)
scene.body("ball", 1, (x, 0))
scene.potential(10 * exp(-((x / w) ** 2)))
scene.result("v", scene.rate(x), "m/s")
