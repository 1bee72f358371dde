"""A dumbbell that bounces, slides and comes to rest between a floor and two walls."""

from sandbox import Scene

scene = Scene("Bouncing dumbbell", "Pick it up and throw it")

mass = scene.parameter("mass", 1, "kg")
arm = scene.parameter("arm", 0.4, "m", slider=(0.1, 0.8), label="Half length")
restitution = scene.parameter("restitution", 0.8, slider=(0, 1), valid=(0, 1))
friction = scene.parameter("friction", 0.3, slider=(0, 1))
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(0, 25))

x = scene.coordinate("x", "m", rate=1)
y = scene.coordinate("y", "m", start=2)
angle = scene.coordinate("angle", "rad", start=0.5)

# One rigid body, with its mass at the two ends. The hand can take it anywhere within its bounds.
dumbbell = scene.body("dumbbell", mass, (x, y), inertia=mass * arm**2, angle=angle, bounds=(-arm, 0, arm, 0))
scene.gravity(gravity)
scene.rod(dumbbell.point((-arm, 0)), dumbbell.point((arm, 0)))

# A wall is a point on it, and the direction that it faces.
for wall, normal in (((0, 0), (0, 1)), ((-2, 0), (1, 0)), ((2, 0), (-1, 0))):
    for end in ((-arm, 0), (arm, 0)):
        scene.contact(
            dumbbell,
            at=end,
            radius=0.12,
            wall=wall,
            normal=normal,
            restitution=restitution,
            friction=friction,
        )
