"""What the two integrators share: beginning a step, taking it back, and keeping bodies within their reach."""

from sandbox.engines.rigid.island import TOUCHING, Body, Island
from sandbox.engines.rigid.model import BodyForm, Law, Measure
from sandbox.engines.rigid.vectors import Triple

_SHARED_REACH = 0.1  # m: a blow that has moved one body so far may well be passed on to any other


def close_touching_rows(island: Island) -> None:
    """Close each row that is always closed, that touches, or that has been given an impulse."""
    for number, row in enumerate(island.rows):
        if row.form.measure is Measure.TANGENT:
            row.is_closed = row.is_live and island.all_rows[number - 1].is_closed
        else:
            row.is_closed = row.is_live and (
                row.law is not Law.UNILATERAL or row.gap < TOUCHING or row.given > 0.0
            )


def begin_step(island: Island) -> None:
    for body in island.bodies:
        body.start_pose, body.start_velocity = body.pose, body.velocity
    for row in island.rows:
        row.start_gap = row.gap


def take_back(island: Island) -> None:
    """The rows are then out of date."""
    for body in island.bodies:
        body.pose, body.velocity = body.start_pose, body.start_velocity


def sweep(form: BodyForm, shift: Triple) -> float:
    """The farthest that a shift of a body takes any point of its cores."""
    return shift.linear.length + min(abs(shift.angle), 2.0) * form.arm


def has_escaped(island: Island) -> bool:
    """Whether a body has outrun the reach within which its contacts were sought, as a struck one may.

    If so, each reach is widened to suit what is now known, and the island must start its tick again.
    """
    if island.may_escape and any(_moved(island, body) > body.reach for body in island.bodies):
        island.has_escaped = True
        farthest = max(_foreseen(island, body) for body in island.bodies)
        for body in island.bodies:
            body.reach = max(body.reach, 2.0 * _foreseen(island, body), min(farthest, _SHARED_REACH))
    return island.has_escaped


def _foreseen(island: Island, body: Body) -> float:
    return _moved(island, body) + sweep(island.model.bodies[body.number], body.velocity * island.left)


def _moved(island: Island, body: Body) -> float:
    return sweep(island.model.bodies[body.number], body.pose - island.state.motions[body.number].pose)
