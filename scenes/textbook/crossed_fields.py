"""A charge in an electric field, which points up, and a magnetic field, which points out of the screen."""

from sandbox import Scene, Vector

scene = Scene(
    "Crossed fields",
    "The field pulls up. Which way does the charge go?",
    about="""Sideways, at E/B, whatever its charge and mass. Seen from a frame that moves at that speed the
    electric field is gone, and the charge goes round in a circle. From rest, the two motions make a cycloid.
    The magnetic force does no work.""",
)
scene.group("Change, and press R", next_round=True)
electric = scene.parameter("electric", 3, "N/C", slider=(0.5, 8), symbol="E")
magnetic = scene.parameter("magnetic", 4, "T", slider=(1, 10), symbol="B")
charge = scene.parameter("charge", 1, "C", slider=(0.5, 3), symbol="q")

x, y = scene.coordinate("x", "m"), scene.coordinate("y", "m")
particle = scene.body("particle", 1, (x, y))
scene.potential(-charge * electric * y)
scene.force("magnetic", particle, Vector(particle.velocity.y, -particle.velocity.x) * charge * magnetic)

crest = scene.event("crest", falls=particle.velocity.y, when=scene.time > 0)
scene.result("measured", scene.keep(crest, "drift", x / scene.time), "m/s", exists=crest.happened)
scene.result("theory", electric / magnetic, "m/s", exists=crest.happened)
