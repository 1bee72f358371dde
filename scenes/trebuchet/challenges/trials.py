"""Three challenges: aim a machine, aim it into the wind, and design one."""

from typing import ClassVar

from ..design import scene
from ..presets import machine
from .look import TargetLook, TrialLook
from .rules import DesignTrial, TargetPractice

_BACKYARD = machine(arms=(2.4, 0.6), sling=2.1, hanger=0.7, axle=1.8, weight=150, beam=12)


@scene.challenge
class Bullseye(TargetPractice):
    name, title = "bullseye", "Bullseye"
    goal = "Fire, adjust the sliders, and land the stone on the target"
    lesson = (
        "The counterweight's fall pays for the throw, so more weight throws further. "
        "Near the best angle the range hardly changes, which makes the angle a fine adjustment."
    )
    params: ClassVar = {**_BACKYARD, "projectile_mass": 8, "projectile_diameter": 0.19}
    tunable = ("weight_mass", "release_angle")
    shots, target, tolerance, stars = 5, 24, 1, (0.4, 0.1)
    look = TargetLook


@scene.challenge
class HeadWind(TargetPractice):
    name, title = "head_wind", "Into the wind"
    goal = "Land the pumpkin on the target, against a gale"
    lesson = (
        "A head wind pushes for as long as the shot is in the air. "
        "So the longest throw is a low one, near 30°, and not the 45° of a vacuum."
    )
    params: ClassVar = {**_BACKYARD, "sling_length": 2.4, "projectile": "pumpkin", "wind_speed": -12}
    tunable = ("sling_length", "release_angle")
    shots, target, tolerance, stars = 5, 28.5, 1, (0.5, 0.2)
    look = TargetLook


@scene.challenge
class SpareTheAxle(DesignTrial):
    name, title = "spare_the_axle", "Spare the axle"
    goal = "Pass the flag with no warning, and the least load on the axle"
    lesson = (
        "A hanging weight drops freely and is then caught, which loads the axle with several times its "
        "weight. A lighter one, close to the end of a longer short arm, gives the same energy more gently."
    )
    params: ClassVar = {
        **_BACKYARD,
        "weight_mass": 200,
        "projectile_mass": 3,
        "projectile_diameter": 0.14,
    }
    tunable = ("weight_mass", "short_arm_length", "sling_length", "weight_length", "release_angle")
    shots, target, limit, stars = 5, 50, 4000, (2600, 2000)
    look = TrialLook
