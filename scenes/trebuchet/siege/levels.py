"""The sieges, from easy to hard. The counterweight is locked, so there is no winning by brute force."""

from ..design import scene
from ..presets import machine
from .blocks import GROUND
from .castles import MIDDLE
from .judge import Raze, Siege
from .look import SiegeLook


def assault_on(castle: str, distance: float = MIDDLE) -> dict[str, float | str]:
    """The engine that every siege uses, before a castle."""
    return {
        **machine(arms=(4.2, 1.2), sling=3, hanger=1.9, axle=-GROUND, weight=3600, beam=120),
        "weight_size": 0.55,  # a squat block, as a cube of this much lead would scrape the ground
        "weight_inertia": 279.2185159768071,  # the cube's, with which the stars were set
        "projectile_mass": 150,
        "projectile_diameter": 0.5,
        "release_angle": "45 deg",
        "castle": castle,
        "castle_distance": distance,
    }


class Assault(Siege):
    tunable = ("release_angle", "sling_length")
    look = SiegeLook


@scene.challenge
class Watchtower(Assault):
    name, title = "siege_watchtower", "Siege: the watchtower"
    goal = "Topple the banner"
    lesson = (
        "A tower stands while its weight is over its feet. Take one post away, and gravity does the rest."
    )
    shots, stars = 3, (2, 1)
    params = assault_on("watchtower")


@scene.challenge
class Gatehouse(Assault):
    name, title = "siege_gatehouse", "Siege: the gatehouse"
    goal = "Topple both banners"
    lesson = (
        "The shot hands its momentum to the stones that it strikes, and they hand it on. "
        "A flat shot brings more of it sideways, so one tower can bring down the next."
    )
    shots, stars = 4, (2, 1)
    params = assault_on("gatehouse")


@scene.challenge
class CurtainWall(Assault):
    name, title = "siege_wall", "Siege: over the wall"
    goal = "Topple both banners behind the wall"
    lesson = (
        "Every range short of the longest can be reached by two arcs. The steep one drops in behind a wall."
    )
    shots, stars = 4, (3, 2)
    params = assault_on("wall")


@scene.challenge
class Keep(Assault, Raze):
    name, title = "siege_keep", "Siege: the keep"
    goal = "Bring the whole keep below the line"
    lesson = (
        "The keep holds more energy than your shot does: the work of lifting every stone. "
        "Strike the pillars, and that energy pulls it down for you."
    )
    shots, stars, line = 4, (2, 1), 4.7
    params = assault_on("keep")


@scene.challenge
class Citadel(Assault):
    name, title = "siege_citadel", "Siege: the citadel"
    goal = "Topple all three banners"
    lesson = (
        "A blow high up has the longest lever about a tower's foot, and what falls from there falls furthest."
    )
    shots, stars = 5, (3, 2)
    params = assault_on("citadel")


@scene.challenge
class Beacon(Assault):
    name, title = "siege_beacon", "Siege: the far beacon"
    goal = "Topple the banner. The angle alone will not reach it"
    lesson = (
        "The angle only aims the shot: the sling sets its speed. "
        "A sling of the right length whips round just as the arm has given up its energy."
    )
    shots, stars = 5, (3, 1)
    params = assault_on("beacon", 70)


@scene.challenge
class Outposts(Assault):
    name, title = "siege_outposts", "Siege: the two outposts"
    goal = "Topple both banners. One shot can do it"
    lesson = (
        "An arc through two given points needs both its angle and its speed to be right. "
        "A sling that is too short throws slowly, which here is just what is wanted."
    )
    shots, stars = 5, (3, 1)
    params = assault_on("outposts", 27.5)
