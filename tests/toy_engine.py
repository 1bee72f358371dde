"""All that a new engine has to write: a puck that slides to a stop, by its closed form."""

import math

import numpy as np

from sandbox import TICK, Event, InputError, Series
from sandbox.core.commands import Control
from sandbox.core.engine import Engine
from sandbox.core.parameters import Parameter
from sandbox.core.playable import Playable
from sandbox.core.schema import Quantity, Schema
from sandbox.core.shapes import BodyShape, Shapes
from sandbox.core.state import common_fields
from sandbox.core.values import Rows


class PuckEngine(Engine):
    schema = Schema(
        fields=(*common_fields(["drag"]), "drag", "x", "x_dot"),
        coordinates=("x",),
        parameters={"drag": Parameter("drag", 1, "1/s", valid=(0.1, 10), label="Drag")},
        quantities={"x": Quantity("x", "m", "Place")},
        results={"distance": Quantity("distance", "m", "Distance")},
        grips=("puck",),
        shapes=Shapes(bodies=(BodyShape("puck"),)),
    )

    def start(self, setup):
        now = self.blank(setup)
        now["drag"], now["x_dot"] = now["dial:drag"] or 1, 2
        return now.array

    def apply(self, state, command):
        if not isinstance(command, Control):
            raise InputError("the puck only slides")
        return self.controlled(state, command)

    def tick(self, state):
        before, now = self.fields(state), self.fields(state.copy())
        now["@tick"] += 1
        now["t"], now["x_dot"] = now["@tick"] * TICK, now["x_dot"] * math.exp(-now["drag"] * TICK)
        now["x"] += (before["x_dot"] - now["x_dot"]) / now["drag"]
        return now.array, [Event(now["t"], "half_speed")] if now["x_dot"] <= 1 < before["x_dot"] else []

    def observe(self, states):
        seen = dict(zip(self.schema.fields, states, strict=True))
        x, speed = seen["x"], seen["x_dot"]
        parts = ("y", "angle", "left", "bottom", "right", "top", "velocity.y")
        still = ("potential", "work", "drift", "hand.force.x", "hand.force.y", "grip.y")
        seen |= dict.fromkeys((*still, *(f"puck.{part}" for part in parts)), 0)
        seen |= {"puck.x": x, "grip.x": x, "result:distance": x, "puck.velocity.x": speed, "puck.mass": 1}
        seen |= {"initial": 2, "kinetic": speed**2 / 2, "dissipated": 2 - speed**2 / 2}
        return Series(Rows(seen, grips=self.schema.grips), np.array(np.broadcast_arrays(*seen.values())))


class Puck(Playable):
    engine = PuckEngine()
