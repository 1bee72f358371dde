"""A bar on two parallel links, which can swing through the flat pose."""

from sandbox import Scene, Vector

scene = Scene("Parallelogram")
x = scene.coordinate("x", "m", start=0.6)
y = scene.coordinate("y", "m", start=-0.8)
a = scene.coordinate("a", "rad")
bar = scene.body("bar", 1, (x, y), inertia=0.3, angle=a)
scene.gravity(9.8)
for i, s in enumerate((-1, 1)):
    scene.constraint(f"link{i}", (bar.point((s, 0)) - Vector(s, 0)).length - 1)
