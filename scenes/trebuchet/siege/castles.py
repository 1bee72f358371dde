"""The castles, as they stand before the siege engine. Replays name blocks by their order here."""

from .blocks import Block, Pile, castle

MIDDLE = 45  # m from the axle: about where each has its middle

CASTLES: dict[str, tuple[Block, ...]] = {
    "watchtower": castle(
        Pile(42).masonry(3.2, 2, 3).storey(3.2, 1.9).storey(2.8, 1.8).storey(2.4, 1.6).banner(),
        Pile(46).masonry(2.4, 1).storey(2.4, 1.4).roof(2.9, 1.3),
    ),
    "gatehouse": castle(
        *(Pile(x).masonry(1.8, 5).chamber(1.5).masonry(1.8, 2).battlement(2.3).banner() for x in (42, 47.6)),
        Pile(44.8).storey(3.2, 2.4).storey(2.6, 1.1, 3).roof(3, 1.2),
    ),
    "wall": castle(
        Pile(39).masonry(4.4, 8, 2, 1.1).battlement(4.8),
        Pile(45).masonry(2.6, 1).storey(2.8, 1.6).storey(2.4, 1.4).banner(),
        Pile(48.6).storey(2.6, 1.5).roof(3.1, 1.4),
        Pile(52.2).masonry(2.6, 2).storey(2.8, 1.6).storey(2.4, 1.4).banner(),
    ),
    "keep": castle(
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
    ),
    "citadel": castle(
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
    ),
    "beacon": castle(
        Pile(40.5).masonry(3, 2, 1, 0.9).battlement(3.2),
        Pile(45).masonry(2.8, 1, 1).storey(2.8, 1.9).storey(2.4, 1.7).chamber(1.5).banner(),
    ),
    "outposts": castle(
        Pile(39.5).masonry(3, 5, 1, 1.2).chamber(1.6).banner(),
        Pile(50.5).storey(2.4, 1.5).banner(),
    ),
}
