"""A pole on a cart. Steer with the left and right arrow keys, and keep it up."""

from sympy import pi

from sandbox import Scene, Vector

scene = Scene("Cart and pole", "Keep it up with the arrow keys")

cart_mass = scene.parameter("cart_mass", 1, "kg")
bob_mass = scene.parameter("bob_mass", 0.2, "kg")
length = scene.parameter("length", 1.5, "m", slider=(0.3, 3))
motor = scene.parameter("motor", 6, "N", slider=(0, 20))
gravity = scene.parameter("gravity", 9.8, "m/s²", slider=(0, 25))

x = scene.coordinate("x", "m")
lean = scene.coordinate("lean", "rad", start=0.02)  # counter-clockwise from upright

cart = scene.body("cart", cart_mass, (x, 0), bounds=(-0.3, -0.12, 0.3, 0.12))
bob = scene.body("bob", bob_mass, cart.position + Vector.hanging(pi + lean) * length)
scene.gravity(gravity)
scene.force("motor", cart, (scene.push.x * motor, 0))  # scene.push is the arrow keys, from -1 to 1

scene.rod(cart, bob)
scene.wire(lambda along: (along, 0), -4, 4)

scene.button("Stand it up", {x: 0, lean: 0.02, scene.rate(x): 0, scene.rate(lean): 0}, on_space=True)
