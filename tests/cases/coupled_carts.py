"""Two carts between walls, joined by a weak spring."""

from sandbox import Scene

scene = Scene("Coupled carts", "Pull one cart")
m = scene.parameter("m", 1, "kg")
k, k2 = scene.parameter("k", 10, "N/m"), scene.parameter("k2", 1, "N/m")
x1, x2 = scene.coordinate("x1", "m", start=0.3), scene.coordinate("x2", "m")
left = scene.body("left", m, (1 + x1, 0), bounds=(-0.15, -0.1, 0.15, 0.1))
right = scene.body("right", m, (2 + x2, 0), bounds=(-0.15, -0.1, 0.15, 0.1))
scene.spring((0, 0), left, k, 1)
scene.spring(left, right, k2, 1)
scene.spring(right, (3, 0), k, 1)
