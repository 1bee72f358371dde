"""What makes a machine's puzzle one that can be judged."""

from collections.abc import Iterator

from sandbox.machines.forms import FieldError
from sandbox.machines.machine import Machine
from sandbox.machines.parts import Part
from sandbox.machines.puzzle import Condition, Puzzle

_LEAST_ROOM = 1e-3  # m


def check_puzzle(machine: Machine) -> None:
    """Refuse a puzzle that could not be judged."""
    if not (puzzle := machine.puzzle):
        return
    for field, box in (("puzzle.room", puzzle.room), ("puzzle.view", puzzle.view or puzzle.room)):
        if min(abs(far - near) for near, far in zip(*box, strict=True)) < _LEAST_ROOM:
            raise FieldError(field, f"{field} needs two opposite corners, as in [[-3, 0], [3, 2]]")
    for field in ("needs", "special_needs"):
        for number, condition in enumerate(getattr(puzzle, field), 1):
            for cause in _condition_faults(machine, puzzle, condition):
                raise FieldError(f"puzzle.{field}_{number}", f"puzzle.{field}: {cause}")
    if all(each.always for each in puzzle.needs):
        raise FieldError(
            "puzzle.needs", "puzzle.needs: one must say when it is won, as in { time = [5, inf] }"
        )
    if len({each.part for each in puzzle.supplies}) < len(puzzle.supplies):
        raise FieldError("puzzle.supplies", "puzzle.supplies: a part is listed twice: keep only one")


def _condition_faults(machine: Machine, puzzle: Puzzle, condition: Condition) -> Iterator[str]:
    subject, limits = machine.named.get(condition.of or ""), list(condition.limits())
    if not limits:
        yield "each needs a measure, as in y = [2, inf]"
    if subject and puzzle.given is not None and subject.name not in puzzle.given:
        yield f"{subject.name} is measured, so it must be among the given"
    for measure, _, (low, high) in limits:
        if low > high:
            yield f"{measure} must go from low to high"
        if measure in ("x", "y", "shift") and not subject:
            yield f'{measure} needs of = "NAME", the name of a part or a point'
        if measure in ("turn", "speed", "spin", "acceleration", "period") and not isinstance(subject, Part):
            yield f'{measure} needs of = "NAME", the name of a part'
