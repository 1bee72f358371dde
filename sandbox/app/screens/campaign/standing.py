"""How far the player has got. Stars are kept as the score of a challenge: how many a win missed."""

from sandbox.app.storage.progress import PlayerProgress
from sandbox.play.campaign import open_puzzles, puzzle_names


def stars_of(progress: PlayerProgress, name: str) -> int:
    missed = progress.best_score(name, "puzzle")
    return 0 if missed is None else min(max(3 - round(missed), 1), 3)


def tally(progress: PlayerProgress) -> tuple[int, int]:
    """How many stars are earned, and how many there are."""
    return sum(stars_of(progress, name) for name in puzzle_names()), 3 * len(puzzle_names())


def waiting(progress: PlayerProgress) -> list[str]:
    """The puzzles that are open and unsolved."""
    return open_puzzles(lambda name: stars_of(progress, name) > 0)
