"""A four-bar linkage whose starting angles are rough guesses."""

from sympy import cos, sin

from sandbox import Scene, Vector

scene = Scene("Four-bar", "Turn the crank")


def link(name, start, length, a0):
    a = scene.coordinate(name + "_angle", "rad", start=a0)
    u = Vector(cos(a), sin(a))
    scene.body(
        name,
        length,
        start + u * length / 2,
        inertia=length**3 / 12,
        angle=a,
        bounds=(-length / 2, -0.03, length / 2, 0.03),
    )
    return start + u * length


A = link("crank", Vector(0, 0), 0.4, 1.0)
B = link("coupler", A, 1.2, 0.4)  # rough guesses, as read off a sketch
C = link("rocker", Vector(1, 0), 0.8, 1.2)
scene.constraint("pin_x", B.x - C.x)
scene.constraint("pin_y", B.y - C.y)
scene.gravity(9.8)
