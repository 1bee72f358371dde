"""An orbit in a potential."""

from sympy import sqrt

from sandbox import Scene, Vector

scene = Scene("Kepler", "An ellipse")
GM = scene.parameter("GM", 1, "m^3/s^2")
e = scene.parameter("e", 0.6, slider=(0, 0.99))
r = Vector(
    scene.coordinate("x", "m", start=1 - e), scene.coordinate("y", "m", rate=sqrt(GM * (1 + e) / (1 - e)))
)
scene.body("sun", 1000, (0, 0))
planet = scene.body("planet", 1, r)
scene.potential(-GM / r.length)
scene.readout("L", r.cross(planet.velocity), "kg m^2/s")
scene.event("perihelion", falls=-r.y)
