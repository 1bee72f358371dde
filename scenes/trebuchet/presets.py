"""Sound machines, from a tabletop toy to a siege engine."""

from .design import scene


def machine(
    *, arms: tuple[float, float], sling: float, hanger: float, axle: float, weight: float, beam: float
) -> dict[str, float]:
    """The long and short arms, the sling, the hanger and the axle's height in m; the masses in kg."""
    return {
        "long_arm_length": arms[0],
        "short_arm_length": arms[1],
        "sling_length": sling,
        "weight_length": hanger,
        "pivot_height": axle,
        "weight_mass": weight,
        "arm_mass": beam,
    }


scene.preset("garden", "Garden machine", "Press Space to fire. Then try a longer sling, or more weight.")
scene.preset(
    "tabletop",
    "Tabletop",
    "Four kilograms send a golf ball 25 m. A small machine is quick: slow it down to see the whip.",
    params={
        **machine(arms=(0.45, 0.12), sling=0.4, hanger=0.14, axle=0.35, weight=4, beam=0.15),
        "projectile": "golf_ball",
        "drag_model": "golf",
        "release_angle": "41 deg",
    },
)
scene.preset(
    "virtualtrebuchet",
    "VirtualTrebuchet's default",
    "That site throws this baseball 86.24 m. The heavy arm keeps much of the energy: try a lighter one.",
    params={"weight_inertia": 0.04214081894, "drag_model": "baseball"},
)
scene.preset(
    "backyard",
    "Backyard",
    "The arm almost stops as the sling whips round, so four fifths of the energy reach the stone.",
    params={
        **machine(arms=(2.4, 0.6), sling=2.1, hanger=0.7, axle=1.8, weight=150, beam=12),
        "projectile_mass": 1.5,
        "projectile_diameter": 0.11,
        "release_angle": "40 deg",
    },
)
scene.preset(
    "fixed_weight",
    "Fixed weight",
    "Bolted to the arm, the weight swings through an arc and keeps its speed. Now let the wheels roll.",
    params={"fixed_weight": True, "weight_length": 0.15, "frame_mass": 10, "release_angle": "40 deg"},
)
scene.preset(
    "wheels",
    "On wheels",
    "The frame rolls, so the same fixed weight falls nearly straight, and the throw is a third longer.",
    params={**scene.presets["fixed_weight"].setup.params, "wheels": True},
)
scene.preset(
    "by_hand",
    "Release by hand",
    "Space fires, and Space again lets go. The good moment lasts a few hundredths of a second: slow it down.",
    params={"release_mode": "key"},
)
scene.preset(
    "pumpkin",
    "Pumpkin chunker",
    "A pumpkin is large and light, so the air takes over half of its range. Try some wind.",
    params={
        **machine(arms=(3.9, 1.1), sling=3.6, hanger=1.5, axle=3.2, weight=400, beam=30),
        "projectile": "pumpkin",
        "release_angle": "39 deg",
    },
)
scene.preset(
    "medieval",
    "Medieval siege engine",
    "Ten tonnes throw a 100 kg stone over 600 m. The axle bears six times the weight.",
    params={
        **machine(arms=(10.4, 2.6), sling=9, hanger=2.8, axle=8, weight=10_000, beam=900),
        "arm_cg": 2.4,
        "projectile_mass": 100,
        "projectile_diameter": 0.42,
        "drag_model": "sphere",
        "release_angle": "42 deg",
    },
)
scene.preset(
    "cow",
    "Fetch the cow",
    "Forty tonnes and a 14 m arm. The cow is taken to be a sphere.",
    params={
        **machine(arms=(14, 3.5), sling=12, hanger=4, axle=10.5, weight=40_000, beam=2500),
        "projectile": "cow",
        "release_angle": "41 deg",
    },
)
scene.preset(
    "castle",
    "Cow against castle",
    "Fire, and watch the keep. Other castles are at the foot of this panel.",
    params={**scene.presets["cow"].setup.params, "castle": "keep", "castle_distance": 332, "castle_size": 2},
)
