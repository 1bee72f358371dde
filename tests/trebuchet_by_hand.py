"""A hinged trebuchet by d'Alembert's principle and SciPy. It shares no code or coordinates with the scene.

The angles of the arm, the hanger and the sling are absolute, from straight down. A point of the machine is
three lengths, one along each. The cords are a true rod, and drag is summed over many strips.
"""

import math

import numpy as np
from scipy.integrate import solve_ivp

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(12)
STRIPS, SHARES = (_NODES + 1) / 2, _WEIGHTS / 2
SLIDING, SWINGING, EMPTY = range(3)


class ByHand:
    """`p` holds every parameter, in SI."""

    def __init__(self, p):
        self.p = p
        long, sling = p["long_arm_length"], p["sling_length"]
        self.shot = np.array([-long, 0, sling])
        self.weight = np.array([p["short_arm_length"], p["weight_length"], 0])
        self.arm_strips = np.outer(STRIPS, [-long, 0, 0])
        self.cord_strips = np.outer(STRIPS, [0, 0, sling]) + np.array([-long, 0, 0])
        self.points = np.array([self.weight, [-p["arm_cg"], 0, 0], self.shot, *self.cord_strips])
        slung = p["projectile_mass"] + p["pouch_mass"]
        self.masses = np.array([p["weight_mass"], p["arm_mass"], slung, *(p["cord_mass"] * SHARES)])
        self.creep = math.sqrt(p["gravity"] / (long + sling)) / 100

    def solve(self, y, stage):
        """The angular accelerations, the ground's push, and the forces on the axle and on the hinge."""
        p, spin = self.p, y[3:]
        down = np.array([np.sin(y[:3]), -np.cos(y[:3])])
        across = np.array([-down[1], down[0]])
        masses = self.masses * (np.arange(len(self.masses)) < 2 if stage == EMPTY else 1)
        jacobians = self.points[:, None, :] * across
        bias = -(self.points * spin**2) @ down.T + (0, p["gravity"])
        matrix, force = np.zeros((4, 4)), np.zeros(4)
        matrix[:3, :3] = np.einsum("n,nia,nib->ab", masses, jacobians, jacobians)
        matrix[:3, :3] += np.diag([p["arm_inertia"], p["weight_inertia"], float(stage == EMPTY)])
        force[:3] = -np.einsum("n,nia,ni->a", masses, jacobians, bias)
        drag = np.zeros(2)
        for points, pushes in self._drags(across, spin) if p["swing_drag"] else ():
            force[:3] += (points * (pushes @ across)).sum(axis=0)
            drag += pushes.sum(axis=0)
        if stage == SLIDING:
            matrix[3, :3], matrix[:3, 3], force[3] = (
                jacobians[2, 1],
                -jacobians[2, 1],
                p["gravity"] - bias[2, 1],
            )
        else:
            matrix[3, 3] = 1
        rubbing = np.zeros(4)
        for _ in range(8):
            answer = np.linalg.solve(matrix, force + rubbing)
            needed = masses[:, None] * (jacobians @ answer[:3] + bias)
            axle, hinge = needed.sum(axis=0) - drag - (0, answer[3]), needed[0]
            at_axle, at_hinge = (
                p[f"{part}_friction"]
                * p[f"{part}_radius"]
                * math.hypot(*load)
                * rate
                / math.hypot(rate, self.creep)
                for part, load, rate in (("axle", axle, spin[0]), ("hinge", hinge, spin[1] - spin[0]))
            )
            rubbing = np.array([at_hinge - at_axle, -at_hinge, 0, 0])
        moment = p["short_arm_length"] * across[:, 0] @ hinge - at_hinge
        return answer[:3], answer[3], axle, hinge, moment

    def _drags(self, across, spin):
        p, wind = self.p, (self.p["wind_speed"], 0)
        for points, normal, area in (
            (self.arm_strips, across[:, 0], 1.3 * p["arm_width"] * p["long_arm_length"]),
            (self.cord_strips, across[:, 2], 1.2 * 2 * p["cord_diameter"] * p["sling_length"]),
        ):
            flow = ((points * spin) @ across.T - wind) @ normal
            yield points, np.outer(-p["air_density"] / 2 * area * SHARES * flow * abs(flow), normal)
        yield self.shot[None], self._on_shot(across @ (self.shot * spin))[None]

    def _on_shot(self, velocity):
        p = self.p
        flow, area = velocity - (p["wind_speed"], 0), math.pi * p["projectile_diameter"] ** 2 / 4
        return -p["air_density"] / 2 * p["drag_coefficient"] * area * math.hypot(*flow) * flow

    def velocity(self, y):
        return np.array([np.cos(y[:3]), np.sin(y[:3])]) @ (self.shot * y[3:])

    def throw(self, seconds_after=0):
        """The range, and the loads through the throw and then through `seconds_after` of the empty swing."""
        p = self.p
        cocked = math.pi / 2 + math.asin(p["pivot_height"] / p["long_arm_length"])
        aim = p["release_angle"]

        def letting_go(y):
            x_dot, y_dot = self.velocity(y)
            return y_dot * math.cos(aim) - x_dot * math.sin(aim) if y[0] < 1 else 1

        start = np.array([cocked, 0, math.pi / 2, 0, 0, 0])
        slide = _until(self._slope(SLIDING), start, lambda y: self.solve(y, SLIDING)[1])
        swing = _until(self._slope(SWINGING), slide.y[:, -1], letting_go)
        y = swing.y[:, -1]
        self.loads = np.vstack([self._loads(slide, SLIDING), self._loads(swing, SWINGING)])
        if seconds_after:
            self.later = self._loads(_until(self._slope(EMPTY), y, lambda y: 1, seconds_after), EMPTY)

        def flying(z):
            return [*z[2:], *(self._on_shot(z[2:]) / p["projectile_mass"] - (0, p["gravity"]))]

        place = np.array([np.sin(y[:3]), -np.cos(y[:3])]) @ self.shot
        self.range = _until(
            flying, np.hstack([place, self.velocity(y)]), lambda z: z[1] + p["pivot_height"]
        ).y[0, -1]
        return self

    def _slope(self, stage):
        return lambda y: [*y[3:], *self.solve(y, stage)[0]]

    def _loads(self, solution, stage):
        """A row for each instant: the axle's force as x and y, the hinge's, and the moment on the arm."""
        times = np.interp(np.arange(0, len(solution.t) - 1, 0.04), range(len(solution.t)), solution.t)
        return np.array([np.hstack(self.solve(y, stage)[2:]) for y in solution.sol(times).T])


def _until(slope, start, falls, seconds=30):
    def event(_, y):
        return falls(y)

    event.terminal, event.direction = True, -1
    accuracy = {"method": "DOP853", "rtol": 1e-8, "atol": 1e-8, "dense_output": True}
    return solve_ivp(lambda _, y: slope(y), (0, seconds), start, events=event, **accuracy)
