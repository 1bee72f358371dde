"""A machine, drawn at any poses. It needs no session, so it serves play, the workshop and thumbnails."""

import math
import statistics
from collections.abc import Iterable

import numpy as np

from sandbox.core.values import Floats
from sandbox.graphics.backdrop import kept_while_still
from sandbox.graphics.camera import Camera, WorldBox
from sandbox.graphics.canvas import Canvas, Point, Rect, Stroke
from sandbox.graphics.theme import Color
from sandbox.machines.mechanism import GROUND, Gear, Joint, Link, Pin, Rope, Slot
from sandbox.machines.parts import Body
from sandbox.machines.placement import Placement
from sandbox.machines.resolve import Resolved
from sandbox.machines.ropes import Route
from sandbox.view.machine import bodies, fittings, links, stress, wheels
from sandbox.view.machine.finishes import STEEL
from sandbox.view.machine.gearing import gearing
from sandbox.view.machine.goal_marks import draw_goal
from sandbox.view.machine.ground import Ground, draw_frames
from sandbox.view.machine.hardware import Hardware
from sandbox.view.machine.snapshot import Sheet, Snapshot

_LAYERS = {"plate": 0, "block": 0, "gear": 1, "wheel": 1, "sheave": 1, "bar": 2, "ball": 3}  # from the back
_GAUGE_PIXELS = (1.0, 11.0)
_UNMOVED = 1e-3  # m or rad: a body that has gone no further casts no ghost
_BRACKET = 4  # gauges from an anchor to the middle of the beam that it hangs from
_MOST_STYLES = 350  # the canvas keeps about 500 pictures, so with more parts than this they are drawn flat


class MachineDrawing:
    """What can be worked out once about how a machine looks. Make a new one after each edit."""

    def __init__(self, resolved: Resolved) -> None:
        self.resolved = resolved
        self.start = Snapshot.of(resolved.mechanism)
        self.ground = Ground(resolved.machine)
        self._mechanism, joints = resolved.mechanism, resolved.mechanism.joints
        self._solids = {solid.body.name: solid for solid in resolved.solids}
        at_start = Placement(self._mechanism, self.start.poses)
        self._routes = {joint.name: Route(joint, at_start) for joint in joints if isinstance(joint, Rope)}
        teeth, meshed = gearing(resolved)
        self._belts = {joint.name for joint in joints if self._is_belt(joint)} - meshed
        sheaves, axles = self._sheaves(), self._axles()
        self._styles = [bodies.style_of(solid, teeth, sheaves, axles) for solid in resolved.solids]
        self._unbroken = bodies.unbroken_styles(resolved, self._styles)
        self._order = sorted(range(len(self._styles)), key=self._depth)
        self._is_detailed = len(set(self._styles)) <= _MOST_STYLES
        corners = [
            (row, *corner, solid.radius)
            for row, solid in enumerate(resolved.solids)
            for corner in solid.outline
        ]
        self._corners = np.reshape(corners, (-1, 4)).T
        self._fixtures = np.empty((0, 2))
        left, bottom, right, top = self.bounds(self.start.poses)
        self._hardware = Hardware(resolved, reach=0.25 * max(right - left, top - bottom))
        self._anchors = self._hardware.ground_anchors()
        rails = [
            self._hardware.rail_ends(each) for each in joints if isinstance(each, Slot) and each.a == GROUND
        ]
        self._fixtures = np.reshape([*self._anchors, *(end for rail in rails for end in rail)], (-1, 2))
        self.gauge = self._gauge()
        tops = [max(rail, key=lambda end: end[1]) for rail in rails if rail[0][1] != rail[1][1]]
        level = [end for rail in rails if rail[0][1] == rail[1][1] for end in rail]
        held_up = [
            place for place, joints in self._anchors.items() if not all(each.release for each in joints)
        ]
        sheltered = {at for at in held_up if self.ground.is_built_over(at, 2 * _BRACKET * self.gauge)}
        walled = {at for at in (*held_up, *tops) if self.ground.is_walled(at, _BRACKET * self.gauge)}
        tops = [at for at in tops if at not in walled]
        beams, hung = self.ground.frames(
            [*{*held_up} - sheltered - walled], self.gauge, _BRACKET * self.gauge
        )
        hung |= sheltered
        self._frames = beams + self.ground.frames([*tops, *level], self.gauge).beams
        self._anchor_angles = {at: math.pi if at in hung else self._anchor_angle(at) for at in self._anchors}
        self._bar_loads, self._usual_load = stress.BarLoads(resolved), stress.usual_load(resolved)

    def bounds(self, poses: Floats) -> WorldBox:
        """A box round its bodies at some poses, and round where it is fastened to the ground."""
        points = np.vstack((*self.extents(poses), self._fixtures))
        if not len(points):
            return -2, self.ground.horizon, 2, self.ground.horizon + 2
        left, bottom, right, top = np.concatenate((points.min(axis=0), points.max(axis=0))).tolist()
        return left, bottom, right, top

    def extents(self, poses: Floats) -> tuple[Floats, Floats]:
        """The least x and y of each body, and the greatest. `poses` may have more axes in front."""
        rows, x, y, radii = self._corners
        rows = rows.astype(int)
        centres, turns = poses[..., 0] + 1j * poses[..., 1], np.exp(1j * poses[..., 2])
        corners = centres[..., rows] + turns[..., rows] * (x + 1j * y)
        points, radii = np.stack((corners.real, corners.imag), axis=-1), radii[:, np.newaxis]
        firsts = np.flatnonzero(np.diff(rows, prepend=-1))
        return np.minimum.reduceat(points - radii, firsts, -2), np.maximum.reduceat(
            points + radii, firsts, -2
        )

    def draw_setting(self, canvas: Canvas, camera: Camera) -> None:
        """Cover the viewport with all that lies behind the machine."""
        kept_while_still(canvas, camera, self, lambda: self._paint_setting(canvas, camera), "setting")

    def _paint_setting(self, canvas: Canvas, camera: Camera) -> None:
        self.ground.draw_setting(canvas, camera)
        draw_frames(
            canvas, camera, self._frames, min(max(self.gauge * camera.scale, 0.6), 2 * _GAUGE_PIXELS[1])
        )
        self.ground.draw_terrain(canvas, camera)
        draw_goal(canvas, camera, self.resolved, self.ground)

    def draw(
        self, canvas: Canvas, camera: Camera, snapshot: Snapshot | None = None, show_loads: bool = False
    ) -> None:
        """By default, as it starts. Whatever can break always shows how near it is to that."""
        snapshot = snapshot or self.start
        sheet, poses = self.sheet(canvas, camera, snapshot.poses), snapshot.poses.tolist()
        intact, joints = snapshot.intact.tolist(), self._mechanism.joints
        self._draw_mountings(sheet)
        self._hardware.draw_outriggers(sheet)
        loads = self._bar_loads(snapshot).tolist()
        styles = dict(enumerate(self._styles))
        for weld, first, second, whole in self._unbroken:
            if intact[weld]:
                styles[first], loads[first] = whole, max(loads[first], loads[second], key=abs)
                del styles[second]
        for row in filter(styles.__contains__, self._order):
            style, part = styles[row], self.resolved.solids[row].part
            if self._is_detailed:
                bodies.draw_body(canvas, camera, style, poses[row])
            else:
                bodies.draw_silhouette(canvas, camera, style, poses[row], style.finish.base)
            if tint := self._tint(loads[row], getattr(part, "strength", math.inf), show_loads):
                bodies.draw_silhouette(canvas, camera, style, poses[row], tint)
        for joint, is_intact, tension in zip(joints, intact, snapshot.tensions.tolist(), strict=True):
            if isinstance(joint, Link):
                self._draw_link(
                    sheet, joint, is_intact, tension, self._tint(tension, joint.strength, show_loads)
                )
            elif isinstance(joint, Gear) and is_intact and joint.name in self._belts:
                links.draw_belt(sheet, self._solids[joint.a], self._solids[joint.b], joint.ratio < 0)
            elif isinstance(joint, Slot) and joint.a != GROUND:
                self._hardware.draw_rail(sheet, joint)
        for row in self._order:  # a ball hides the end of its rope
            if self._styles[row].form == "ball" and self._routes:
                bodies.draw_body(canvas, camera, self._styles[row], poses[row])
        self._hardware.draw(sheet, intact)

    def draw_ghost(self, canvas: Canvas, camera: Camera, snapshot: Snapshot, color: Color) -> None:
        """What moves, in one flat colour, which may be faint."""
        sheet, pen = self.sheet(canvas, camera, snapshot.poses), Stroke(color, 1.2)
        travel = abs(snapshot.poses - self.start.poses).max(axis=1).tolist()
        for moved, style, pose in zip(travel, self._styles, snapshot.poses.tolist(), strict=True):
            if moved > _UNMOVED:
                bodies.draw_silhouette(canvas, camera, style, pose, color)
        for joint, is_intact in zip(self._mechanism.joints, snapshot.intact, strict=True):
            if is_intact and isinstance(joint, Rope):
                canvas.polyline(links.rope_path(sheet, self._routes[joint.name], is_taut=False), pen)
            elif is_intact and isinstance(joint, Link):
                canvas.line(sheet.at(joint.a, joint.anchor_a), sheet.at(joint.b, joint.anchor_b), pen)

    def draw_thumbnail(self, canvas: Canvas, rect: Rect) -> None:
        """The whole machine as it starts, in its setting. A puzzle says what to show."""
        puzzle = self.resolved.machine.puzzle
        box = puzzle.framing if puzzle else self.standing(self.bounds(self.start.poses))
        camera = Camera.fit(box, rect, 0.1 * min(rect[2:]))
        with canvas.clip(rect):
            self.draw_setting(canvas, camera)
            self.draw(canvas, camera)

    def standing(self, box: WorldBox) -> WorldBox:
        """A box, taken down to the ground under it unless that is far below."""
        left, bottom, right, top = box
        level = self.ground.below(((left + right) / 2, top))
        is_near = level is not None and bottom - level < 2 * max(right - left, top - bottom)
        return left, min(bottom, level) if is_near and level is not None else bottom, right, top

    def sheet(self, canvas: Canvas, camera: Camera, poses: Floats) -> Sheet:
        gauge = min(max(self.gauge * camera.scale, _GAUGE_PIXELS[0]), _GAUGE_PIXELS[1])
        level = self.resolved.machine.floor
        floor = math.inf if level is None else camera.to_screen((0, level))[1] - 1
        return Sheet(canvas, camera, Placement(self._mechanism, poses), gauge, floor)

    def _draw_mountings(self, sheet: Sheet) -> None:
        for joint in self._mechanism.joints:
            if isinstance(joint, Slot) and joint.a == GROUND:
                self._hardware.draw_rail(sheet, joint)
        for place, angle in self._anchor_angles.items():
            fittings.ground_anchor(sheet.canvas, sheet.at(GROUND, place), angle, sheet.gauge)
        for route in self._routes.values():  # a pulley or a drum that is no wheel of its own
            for body, centre, radius in route.circles:
                if radius and not (body in self._solids and self._solids[body].radius >= abs(radius) - 1e-9):
                    with sheet.canvas.transform(sheet.at(body, centre), sheet.angle(body)):
                        wheels.sheave(sheet.canvas, abs(radius) * sheet.camera.scale, STEEL)

    def _draw_link(
        self, sheet: Sheet, link: Link, is_intact: bool, tension: float, tint: Color | None
    ) -> None:
        if isinstance(link, Rope) and is_intact:
            links.draw_rope(sheet, self._routes[link.name], tension > 0, tint)
        elif isinstance(link, Rope):
            links.draw_loose_rope(sheet, self._routes[link.name], is_released=bool(link.release))
        elif is_intact:
            links.draw_link(sheet, link, tint)
        elif not link.release:
            links.draw_parted(sheet, link)

    def _tint(self, load: float, strength: float, show_loads: bool) -> Color | None:
        """The root makes small loads visible beside great ones."""
        if 0 < strength < math.inf:
            return stress.tint(load / strength)
        return (
            stress.tint(math.copysign(math.sqrt(abs(load) / self._usual_load), load)) if show_loads else None
        )

    def _is_belt(self, joint: Joint) -> bool:
        ends = (self._solids.get(name) for name in (joint.a, joint.b))
        return isinstance(joint, Gear) and all(solid and len(solid.outline) == 1 for solid in ends)

    def _sheaves(self) -> set[str]:
        """The wheels that a rope or a belt runs on, but for those with tyres."""
        names = {body for route in self._routes.values() for body, _, radius in route.circles if radius}
        names.update(*((each.a, each.b) for each in self._mechanism.joints if each.name in self._belts))
        return {name for name in names - {GROUND} if bodies.material_of(self._solids[name]) != "rubber"}

    def _axles(self) -> set[str]:
        """The bodies that do not say what they are, and turn on a pin at their centre."""
        pins = [joint for joint in self._mechanism.joints if isinstance(joint, Pin)]
        places = {(name, pin.anchor) for pin in pins for name in (pin.a, pin.b)}
        plain = (solid.body for solid in self.resolved.solids if isinstance(solid.part, Body))
        return {body.name for body in plain if (body.name, body.position) in places}

    def _depth(self, row: int) -> tuple[bool, int, float]:
        style = self._styles[row]
        size = math.prod(style.reach) if style.form != "bar" else 0
        return not self.resolved.solids[row].part.fixed, _LAYERS[style.form], -size

    def _gauge(self) -> float:
        """The radius of a pin, in metres: to suit the bars, or else the size of all that is jointed."""
        jointed = {name for joint in self._mechanism.joints for name in (joint.a, joint.b)}
        rows = [row for row, name in enumerate(self._solids) if name in jointed or not jointed]
        points = np.vstack((*(each[rows] for each in self.extents(self.start.poses)), self._fixtures))
        size = float(np.ptp(points, axis=0).max()) if len(points) else 4.0
        widths = [style.radius for style in self._styles if style.form == "bar"]
        return min(max(0.85 * statistics.median(widths), size / 400), size / 25) if widths else size / 75

    def _anchor_angle(self, place: Point) -> float:
        """A bracket stands on the ground or a frame if there is one, and else faces away from its load."""
        if self.ground.below(place) is not None:
            return 0
        across, up = np.mean([*self._pulled_towards(place)] or [place], axis=0) - place
        return math.pi if up < -0.5 * abs(across) else 0

    def _pulled_towards(self, place: Point) -> Iterable[Point]:
        for joint in self._anchors[place]:
            if isinstance(joint, Link):
                yield joint.anchor_b if place == joint.anchor_a else joint.anchor_a
            else:
                yield self._solids[joint.a if joint.b == GROUND else joint.b].body.position
