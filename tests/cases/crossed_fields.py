"""A charge in crossed electric and magnetic fields."""

from sandbox import Scene, Vector

scene = Scene("E x B drift", "A cycloid")
q = scene.parameter("q", 1, "C", slider=(-2, 2))
B = scene.parameter("B", 2, "T")
E = scene.parameter("E", 1, "V/m")
r = Vector(scene.coordinate("x", "m"), scene.coordinate("y", "m"))
p = scene.body("charge", 1, r)
scene.potential(-q * E * r.y)
scene.force("Lorentz", p, Vector(p.velocity.y, -p.velocity.x) * q * B)
