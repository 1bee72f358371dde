"""The castles, from easy to hard. The counterweight is locked, so there is no winning by brute force."""

from typing import ClassVar

from ..design import scene
from ..presets import machine
from .blocks import GROUND, Pile, castle
from .judge import Raze, Siege
from .look import SiegeLook


class Assault(Siege):
    """The engine that every siege uses."""

    params: ClassVar = {
        **machine(arms=(4.2, 1.2), sling=3, hanger=1.9, axle=-GROUND, weight=3600, beam=120),
        "projectile_mass": 150,
        "projectile_diameter": 0.5,
        "release_angle": "45 deg",
    }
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
    blocks = castle(
        Pile(42).masonry(3.2, 2, 3).storey(3.2, 1.9).storey(2.8, 1.8).storey(2.4, 1.6).banner(),
        Pile(46).masonry(2.4, 1).storey(2.4, 1.4).roof(2.9, 1.3),
    )


@scene.challenge
class Gatehouse(Assault):
    name, title = "siege_gatehouse", "Siege: the gatehouse"
    goal = "Topple both banners"
    lesson = (
        "The shot hands its momentum to the stones that it strikes, and they hand it on. "
        "A flat shot brings more of it sideways, so one tower can bring down the next."
    )
    shots, stars = 4, (2, 1)
    blocks = castle(
        *(Pile(x).masonry(1.8, 5).chamber(1.5).masonry(1.8, 2).battlement(2.3).banner() for x in (42, 47.6)),
        Pile(44.8).storey(3.2, 2.4).storey(2.6, 1.1, 3).roof(3, 1.2),
    )


@scene.challenge
class CurtainWall(Assault):
    name, title = "siege_wall", "Siege: over the wall"
    goal = "Topple both banners behind the wall"
    lesson = (
        "Every range short of the longest can be reached by two arcs. The steep one drops in behind a wall."
    )
    shots, stars = 4, (3, 2)
    blocks = castle(
        Pile(39).masonry(4.4, 8, 2, 1.1).battlement(4.8),
        Pile(45).masonry(2.6, 1).storey(2.8, 1.6).storey(2.4, 1.4).banner(),
        Pile(48.6).storey(2.6, 1.5).roof(3.1, 1.4),
        Pile(52.2).masonry(2.6, 2).storey(2.8, 1.6).storey(2.4, 1.4).banner(),
    )


@scene.challenge
class Keep(Assault, Raze):
    name, title = "siege_keep", "Siege: the keep"
    goal = "Bring the whole keep below the line"
    lesson = (
        "The keep holds more energy than your shot does: the work of lifting every stone. "
        "Strike the pillars, and that energy pulls it down for you."
    )
    shots, stars, line = 4, (2, 1), 4.7
    blocks = castle(
        Pile(40.6).masonry(1.8, 1).battlement(2.1),
        Pile(45)
        .masonry(4.8, 1, 4)
        .storey(4.8, 3.6, 2, "stone")
        .masonry(4.2, 2, 3)
        .storey(4.2, 1.5, 2, "stone")
        .row("window", (-1.1, 0, 1.1), 1.09, 1.2)
        .row("stone", [0], 3.8, 0.35)
        .roof(4, 2.2),
        Pile(49.4).masonry(1.8, 1).battlement(2.1),
    )


@scene.challenge
class Citadel(Assault):
    name, title = "siege_citadel", "Siege: the citadel"
    goal = "Topple all three banners"
    lesson = (
        "A blow high up has the longest lever about a tower's foot, and what falls from there falls furthest."
    )
    shots, stars = 5, (3, 2)
    blocks = castle(
        Pile(38).masonry(2, 4).chamber(1.6).battlement(2.4).banner(),
        Pile(41.4).storey(3, 1.8, 2, "stone").roof(3.3, 1.4),
        Pile(45.4)
        .masonry(3.3, 4, 3)
        .storey(3.5, 1.6, 2, "stone")
        .masonry(2.4, 2)
        .chamber(1.7)
        .battlement(2.6)
        .banner(),
        Pile(49.4).storey(3, 1.8, 2, "stone").roof(3.3, 1.4),
        Pile(53).masonry(2, 6).chamber(1.6).battlement(2.4).banner(),
    )
