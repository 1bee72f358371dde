"""The plots, the period timer and the energy bar, on motions that could make them mislead."""

import math
import time

import numpy as np
import pytest
import sympy
from scipy.integrate import solve_ivp
from scipy.signal import argrelmax
from scipy.special import ellipk

from sandbox import TICK, Look, Scene, Vector
from sandbox.app.instruments.history import History
from sandbox.app.instruments.period import Period, mean_in_words, period_of, swings
from sandbox.app.panel.energy import potential_of, recent_energies, verdict
from sandbox.core.commands import Tune
from sandbox.core.parameters import Setup, Solver
from sandbox.play.frame import Frame
from sandbox.play.scene_request import SceneRequest
from sandbox.play.session import Session

T = np.arange(9601) * TICK  # the 40 s that the timer looks at
DRIVE, NATURAL = 2 * math.pi, 3 * math.pi  # rad/s, of the driven pendulum


def run(session, seconds):
    for _ in range(round(seconds / TICK)):
        session.step()
    return session


@pytest.fixture(scope="module")
def limit_cycle():
    """70 s of the driven pendulum, which has settled on one loop after ten."""
    scene = Scene("Driven")
    gamma = scene.parameter("gamma", 0.9)
    phi = scene.coordinate("phi", "rad", start=-math.pi / 2)
    scene.body("bob", 1, Vector.hanging(phi))
    scene.gravity(NATURAL**2)
    scene.torque(phi, -NATURAL / 2 * scene.rate(phi), dissipates=True)
    scene.torque(phi, gamma * NATURAL**2 * sympy.cos(DRIVE * scene.time))
    return run(Session(scene, Setup()), 70.3)


@pytest.fixture(scope="module")
def cart():
    """A unit mass on a spring, under a steady pull."""
    scene = Scene("Cart")
    x = scene.coordinate("x", "m")
    scene.body("cart", 1, (x, 0))
    scene.potential(scene.parameter("k", 0) * x**2 / 2 + scene.parameter("pull", 0) * x)
    return scene


def finished_curve(history, session, seconds, pair):
    while True:
        curve = history.curve(Frame(session), seconds, pair, [pair])
        if not history.is_busy:
            return curve
        time.sleep(0.002)


def every_tick(session, name):
    return Frame(session).past_of((name,), 600)[name]


def test_a_long_plot_of_a_limit_cycle_is_one_smooth_loop(limit_cycle):
    phi, rate = finished_curve(History(), limit_cycle, 60, ("phi", "phi_dot"))
    pixels = (phi / (np.nanmax(phi) - np.nanmin(phi)) + 1j * rate / (np.nanmax(rate) - np.nanmin(rate))) * 450
    steps = np.diff(pixels)
    assert np.nanmax(np.abs(np.angle(steps[1:] * steps[:-1].conj()))) < 0.35  # rad: no corners
    assert np.nansum(np.abs(steps)) < 0.2 * 60 * 450 * math.pi  # and few of its 60 turns are drawn
    assert phi[-1] == limit_cycle.read()["phi"]


def test_a_long_plot_against_time_has_every_peak(limit_cycle):
    t, rate = finished_curve(History(), limit_cycle, 600, ("t", "phi_dot"))
    exact = every_tick(limit_cycle, "phi_dot")
    assert len(t) < len(exact) / 4
    assert (np.diff(t) >= 0).all()
    peaks = argrelmax(exact)[0]
    assert len(peaks) >= 70
    assert np.interp(peaks * TICK, t, rate) == pytest.approx(exact[peaks])


def test_a_long_plot_never_shows_a_future_or_one_that_was_played_over(limit_cycle):
    session, history, pair = limit_cycle.copy(), History(), ("t", "phi")
    finished_curve(history, session, 600, pair)
    session.seek(50 * 240)
    assert history.curve(Frame(session), 600, pair, [pair])[0].max() == pytest.approx(50)
    finished_curve(history, session, 600, pair)
    session.seek(30 * 240)
    session.apply(Tune({"gamma": 0}))
    t, phi = finished_curve(history, run(session, 22), 600, pair)
    assert t[0] == 0
    assert np.ptp(phi[t > 40]) < 1e-6


@pytest.mark.parametrize("degrees", [5, 90, 175])
def test_the_period_timer_agrees_with_the_elliptic_integral(degrees):
    session = SceneRequest("pendulum", params={"damping": 0}, start={"theta": f"{degrees} deg"}).session()
    period = period_of(swings(every_tick(run(session, 21), "theta")))
    exact = 4 * math.sqrt(1 / 9.8) * ellipk(math.sin(math.radians(degrees) / 2) ** 2)
    assert period.seconds == pytest.approx(exact, rel=1e-6)
    assert float(period.in_words().removesuffix(" s")) == pytest.approx(exact, abs=1e-5)


@pytest.mark.parametrize(
    ("gamma", "seconds"), [(1.06, 1), (1.078, 2), (1.081, 4), (1.0826, 8), (1.105, None), (1.5, None)]
)
def test_the_timer_follows_the_period_doublings_into_chaos(gamma, seconds):
    def rates(t, y):
        return y[1], NATURAL**2 * (gamma * math.cos(DRIVE * t) - math.sin(y[0])) - NATURAL / 2 * y[1]

    motion = solve_ivp(rates, (0, 120), (-math.pi / 2, 0), "LSODA", 80 + T, rtol=1e-9, atol=1e-9).y
    for curve in motion:
        period = period_of(swings(curve))
        assert (period and period.seconds) == pytest.approx(seconds, abs=1e-4)


@pytest.mark.parametrize(
    ("curve", "seconds"),
    [
        (np.exp(-T / 9) * np.sin(3 * T), math.tau / 3),
        (1e-12 * np.cos(20 * T), math.tau / 20),
        (np.sin(2 * T) + 1.5 * np.sin(6 * T + 1), math.pi),  # it rises three times in each period
        (0.5 - T / 0.902083 % 1, 0.902083),  # a bouncing ball's velocity, with 216.5 ticks between impacts
    ],
)
def test_the_timer_finds_the_period_of_curves_that_fade_or_leap(curve, seconds):
    assert period_of(swings(curve)).seconds == pytest.approx(seconds, rel=5e-3)


@pytest.mark.parametrize(
    "curve",
    [T, 1 + 1e-13 * np.sin(9 * T), np.nan * T, np.sin(T**2 / 5), np.cos(10**0.5 * T) + np.cos(12**0.5 * T)],
    ids=["rising", "at rest", "unknown", "chirp", "beats"],
)
def test_what_does_not_repeat_has_no_period(curve):
    assert period_of(swings(curve)) is None


def test_a_period_has_no_more_digits_than_its_scatter():
    assert Period(2.0123456, 0.003, 1).in_words() == "2.012 s"
    assert Period(2, 0, 1).in_words() == "2.00000 s"
    assert mean_in_words(np.array([2.1, 2.84, 3.5])) == "2.8 ± 0.7 s"
    assert mean_in_words(np.array([2.007089, 2.007089])) == "2.00709 ± 0.00000 s"


def potential_shown(session):
    frame, look = Frame(session), Look(session.scene)
    look.framing(frame)
    return potential_of(frame, recent_energies(frame), look.least_potential(frame))


def test_on_a_first_descent_the_bar_counts_from_the_bottom_that_is_to_come(cart):
    session = Session(cart, Setup({"k": 4}, {"x": 1}))
    for _ in range(9):
        assert potential_shown(session) == pytest.approx(2 * math.cos(2 * session.tick * TICK) ** 2, abs=1e-3)
        run(session, 0.3)


@pytest.mark.parametrize("speed", [0, 3])
def test_on_a_descent_with_no_bottom_the_potential_pays_for_the_kinetic_energy(cart, speed):
    session = Session(cart, Setup({"pull": 10}, {"x_dot": speed}))
    for t in (0.5, 1, 1.5, 2, 2.5, 3, 3.5):
        assert potential_shown(run(session, 0.5)) == pytest.approx(10 * (speed * t - 5 * t**2))


@pytest.mark.parametrize("size", [1, 1e-6, 1e-12])
@pytest.mark.parametrize(("method", "words"), [("rk4", "Balanced"), ("euler", "Drifting")])
def test_the_drift_is_judged_by_the_energy_in_play_however_small(cart, size, method, words):
    frame = Frame(run(Session(cart, Setup({"k": 100}, {"x": size}, Solver(method))), 1))
    assert verdict(frame.exact, recent_energies(frame))[1] == words
