"""Set-ups worth trying."""

from .physics import scene

scene.preset("toy", "A toy in the hand", "Grab the box anywhere and shake it, or hold Space.")
scene.preset(
    "textbook",
    "The textbook case",
    "Fully elastic, under a constant torque: no impact loses anything.",
    params={
        "box_side": 4,
        "prong_length": 1,
        "tip_radius": 0,
        "box_mass": 400,
        "box_inertia": 1604,
        "jack_mass": 4,
        "jack_inertia": 4,
        "restitution": 1,
        "friction": 0,
        "box_torque": 100,
        "tether": 0.008,  # enough to keep the box in view, and too weak to stop it turning
    },
)
scene.preset(
    "tumble_dryer",
    "Tumble dryer",
    "Friction carries the jack up the wall until it topples.",
    params={"box_torque": 140, "restitution": 0.45, "friction": 0.7},
)
scene.preset(
    "rattle",
    "Motor-driven",
    "A motor shakes the box along a path that never repeats, while a torque rolls it.",
    params={
        "shake_amplitude": 0.6,
        "shake_frequency": 6,
        "box_torque": 100,
        "restitution": 0.85,
        "prong_length": 0.42,
        "tip_radius": 0.11,
    },
)
scene.preset(
    "weightless",
    "Weightless",
    "Straight lines between impacts, which trade speed for spin.",
    params={"gravity": 0, "restitution": 1, "friction": 0, "box_mass": 40, "tether": 0.25},
    start={"jack_x_dot": 2.2, "jack_y_dot": 1.3, "jack_angle_dot": 3},
)
