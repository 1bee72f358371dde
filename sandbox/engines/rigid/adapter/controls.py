"""Handing the keys and the hand to the simulator. Each function takes and gives the simulator's state."""

import math

import numpy as np

from sandbox.core.values import State, Values
from sandbox.engines.rigid.adapter.design import Design
from sandbox.errors import InputError
from sandbox.machines.geometry import to_world
from sandbox.machines.mechanism import Link

_GRIP = ("@grip", "@grip_x", "@grip_y")
_PLACING_ROUNDS = 40
_LONGEST_NUDGE = 0.2  # of the body or its links: joints that are opened further may close another way
_NEAR_ENOUGH = 1e-5  # m


def with_keys(design: Design, inner: State, fields: Values) -> State:
    x, y = fields["push_x"], fields["push_y"]
    keys = {"left_right": x, "up_down": y, "enter": max(fields["action"], fields["@pressed"])}
    keys |= {"right": max(x, 0), "left": max(-x, 0), "up": max(y, 0), "down": max(-y, 0)}
    simulator = design.simulator
    for name, value in zip(design.mechanism.controls, simulator.controls(inner), strict=True):
        if keys[name] != value:
            inner = simulator.set_control(inner, name, keys[name])
    return inner


def with_hand(design: Design, inner: State, before: Values, fields: Values) -> State:
    simulator, grip = design.simulator, fields["@grip"]
    if grip not in range(len(design.body_numbers) + 1):
        raise InputError(f"there is no body number {grip:g} to hold")
    if not grip:
        return simulator.let_go(inner) if before["@grip"] else inner
    if any(fields[name] != before[name] for name in _GRIP):
        name = design.mechanism.bodies[int(grip) - 1].name
        inner = simulator.grab(inner, name, _held_point(design, inner, fields))
    return simulator.move_hand(inner, (fields["hand_x"], fields["hand_y"]))


def placed(design: Design, inner: State, fields: Values) -> State:
    """With time stopped, bring the held point as near to the hand as it can go, and leave all at rest.

    By alternating projections: the body is nudged to the hand, and then the joints are closed again.
    """
    simulator, body = design.simulator, int(fields["@grip"]) - 1
    joints = [design.mechanism.joints[n] for n in design.joints_of(design.mechanism.bodies[body].name)]
    links = [math.dist(each.anchor_a, each.anchor_b) for each in joints if isinstance(each, Link)]
    size = max([math.dist(design.bounds[body, :2], design.bounds[body, 2:]), *links])
    rest, target = np.zeros_like(simulator.velocities(inner)), np.array([fields["hand_x"], fields["hand_y"]])
    for _ in range(_PLACING_ROUNDS):
        held, poses = np.array(_held_point(design, inner, fields)), simulator.poses(inner).copy()
        distance = max(np.hypot(*(target - held)), _NEAR_ENOUGH)
        poses[body, :2] += (target - held) * (min(1, _LONGEST_NUDGE * size / distance) if joints else 1)
        inner = simulator.place(inner, poses, rest)
        if np.hypot(*(_held_point(design, inner, fields) - held)) < _NEAR_ENOUGH:
            break
    return inner


def _held_point(design: Design, inner: State, fields: Values) -> tuple[float, float]:
    x, y, angle = design.simulator.poses(inner)[int(fields["@grip"]) - 1].tolist()
    return to_world((fields["@grip_x"], fields["@grip_y"]), (x, y), angle)
