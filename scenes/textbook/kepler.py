"""A planet round a fixed sun, and Kepler's third law."""

from sympy import pi, sqrt

from sandbox import Scene, Vector

scene = Scene(
    "Kepler's orbit",
    "Does a thinner ellipse take longer?",
    about="""No. The period is 2π √(a³/GM), which depends on the semi-major axis a and not on the
    eccentricity. The angular momentum stays as it is, so the planet sweeps out equal areas in equal times.
    The orbit closes only because the pull falls as the square of the distance.""",
)
scene.group("Change, and press R", next_round=True)
axis = scene.parameter("axis", 1, "m", slider=(0.5, 2), label="Semi-major axis", symbol="a")
eccentricity = scene.parameter("eccentricity", 0.6, slider=(0, 0.9), valid=(0, 0.999), symbol="e")
pull = scene.parameter("pull", 2, "m³/s²", slider=(0.5, 5), label="GM", symbol="μ")

nearest = axis * (1 - eccentricity)
x = scene.coordinate("x", "m", start=nearest)
y = scene.coordinate("y", "m", rate=sqrt(pull * (1 + eccentricity) / nearest))
scene.body("sun", 10, (0, 0))
planet = scene.body("planet", 1, (x, y))
scene.potential(-pull / Vector(x, y).length)
scene.readout("angular_momentum", planet.position.cross(planet.velocity), "kg·m²/s")

year = scene.event("year", falls=-y, when=scene.time > 0.1)
scene.result("measured", year.time, "s", exists=year.happened)
scene.result("theory", 2 * pi * sqrt(axis**3 / pull), "s", exists=year.happened)
