"""Machines as they are drawn: the geometry of ropes, gears and loads, and what reaches the canvas."""

import math
from pathlib import Path

import numpy as np
import pytest

from sandbox.graphics import theme
from sandbox.graphics.camera import Camera
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.machines.machine import Machine
from sandbox.machines.mechanism import GROUND, Body, Mechanism, Pulley, Rope
from sandbox.machines.placement import Placement
from sandbox.machines.resolve import resolve
from sandbox.machines.ropes import Route
from sandbox.view.machine.drawing import MachineDrawing
from sandbox.view.machine.gearing import gearing
from sandbox.view.machine.snapshot import Snapshot
from sandbox.view.machine.stress import BarLoads

SPECIMENS = Path(__file__).parent / "samples" / "specimens.machine"


def hanging_bar(**fields):
    machine = Machine().add("point", "top", at=[0, 0], ground=True).add("point", "end", at=[0, -2])
    return machine.add("bar", "arm", ends=["top", "end"], width=0.2, **fields)


def picture(drawing, snapshot=None, **options):
    canvas = SkiaCanvas(200, 300)
    canvas.rect(canvas.bounds, theme.INK)
    drawing.draw(canvas, Camera(canvas.bounds, (0, -1), 100), snapshot, **options)
    return canvas.pixels.astype(int)


def test_a_rope_is_measured_round_its_pulley_and_sags_by_what_it_has_to_spare():
    bodies = (Body("left", 1, 1, (-0.5, -2)), Body("right", 1, 1, (0.5, -3)))
    pulleys = (Pulley(GROUND, (0, 0), 0.5),)
    rope = Rope(name="rope", a="left", b="right", anchor_a=(-0.5, -2), anchor_b=(0.5, -3), pulleys=pulleys)
    mechanism = Mechanism(bodies, (rope,))
    poses = Snapshot.of(mechanism).poses
    route = Route(rope, Placement(mechanism, poses))
    assert route.length == pytest.approx(5 + math.pi / 2)
    poses[0, 1] += 0.25
    assert route.spans(Placement(mechanism, poses))[1] == pytest.approx(0.25)


def test_a_tooth_faces_a_gap_however_far_the_gears_have_turned():
    teeth = gearing(resolve(Machine.load(SPECIMENS))).teeth
    great, small = teeth["great"], teeth["small"]
    assert great.number == 2 * small.number
    for turn in (0, 0.1, 2.3):
        # Where they touch, in pitches past a tooth. The two rims run the same way there.
        past_great = (0 - great.phase - turn) * great.number / math.tau
        past_small = (math.pi - small.phase + 2 * turn) * small.number / math.tau
        assert (past_great + past_small) % 1 == pytest.approx(0.5)


def test_a_hanging_bar_carries_half_its_weight_at_its_middle():
    resolved = resolve(hanging_bar(mass=10))
    (pin,) = resolved.mechanism.joints
    snapshot = Snapshot.of(resolved.mechanism)
    snapshot.forces[0] = 0, 98.1 if pin.b == "arm" else -98.1
    assert BarLoads(resolved)(snapshot) == pytest.approx([49.05])
    drawing = MachineDrawing(resolved)
    assert (picture(drawing, snapshot) == picture(drawing)).all()
    assert (picture(drawing, snapshot, show_loads=True) != picture(drawing))[150, 100].any()


def test_a_bar_that_can_break_looks_whole_until_it_does():
    plain, brittle = (MachineDrawing(resolve(hanging_bar(**each))) for each in ({}, {"strength": 500}))
    middle = np.s_[130:170, 94:106]  # where the rounded end of a half would be inked
    assert picture(brittle)[middle][..., 2].min() == pytest.approx(
        picture(plain)[middle][..., 2].min(), abs=15
    )
    broken = brittle.start._replace(intact=np.zeros_like(brittle.start.intact))
    assert np.abs(picture(brittle, broken) - picture(brittle))[140:160].max() > 60


def test_bounds_follow_the_poses():
    drawing = MachineDrawing(resolve(hanging_bar()))
    assert drawing.bounds(drawing.start.poses) == pytest.approx((-0.1, -2.1, 0.1, 0.1))
    assert drawing.bounds(np.array([[1.0, 0, 0]])) == pytest.approx((-0.1, -0.1, 2.1, 0.1))


@pytest.mark.parametrize("scale", [1e-3, 3, 90, 2e4])
@pytest.mark.parametrize("machine", [Machine(), Machine.load(SPECIMENS)], ids=["empty", "specimens"])
def test_any_machine_covers_the_stage_at_any_zoom_whole_or_in_pieces(machine, scale):
    drawing, canvas = MachineDrawing(resolve(machine)), SkiaCanvas(320, 180)
    camera, start = Camera(canvas.bounds, (-4, 2.6), scale), drawing.start
    scattered = np.random.default_rng(1).normal(start.poses, 1)
    canvas.pixels[:] = 0
    drawing.draw_setting(canvas, camera)
    for snapshot in (start, start._replace(poses=scattered), start._replace(intact=~start.intact)):
        drawing.draw(canvas, camera, snapshot, show_loads=True)
        drawing.draw_ghost(canvas, camera, snapshot, theme.TEXT.faded(0.2))
    assert canvas.pixels[..., :3].any(axis=2).all()
