import numpy as np
import pytest
from laboratory import accelerations, begin, begin_preset, each_case, energy, play, worst_miss

from sandbox import InputError, load_scene
from sandbox.core.commands import Press, Tune
from sandbox.core.parameters import TICKS_PER_SECOND, Setup
from sandbox.engines.lagrangian.stepping.batch import tick_together


@each_case("stick")
def test_reference(case):
    assert worst_miss(begin("stick", case["params"], case["start"]), case, angles=["theta"]) < 1e-6


@pytest.mark.parametrize("seed", range(10))
def test_accelerations_match_the_closed_form(seed):
    random = np.random.default_rng(seed)
    names = ["mass1", "mass2", "stiffness", "rest_length", "stick_length", "gravity"]
    m1, m2, k, h, stick, g = given = random.uniform(0.5, 3, 6).tolist()
    r, (theta, phi, r_dot, theta_dot, phi_dot) = random.uniform(1.5, 4), random.uniform(-3, 3, 5).tolist()
    start = {"r": r, "theta": theta, "phi": phi, "r_dot": r_dot, "theta_dot": theta_dot, "phi_dot": phi_dot}
    session = begin("stick", dict(zip(names, given, strict=True)), start)
    d = phi - theta
    tension = m2 * (m1 * stick * phi_dot**2 + k * (r - h) * np.cos(d)) / (m1 + m2)
    expected = {
        "r": r * theta_dot**2 + g * np.cos(theta) + (tension * np.cos(d) - k * (r - h)) / m1,
        "theta": (tension * np.sin(d) / m1 - g * np.sin(theta) - 2 * r_dot * theta_dot) / r,
        "phi": -k * (r - h) * np.sin(d) / (stick * m1),
    }
    scene, evaluate = session.scene, session.scene.model.dynamics_at(session.state).evaluate
    derived = {name: evaluate(scene.rate(scene.outputs[f"{name}_dot"])) for name in ("r", "theta")}
    derived["phi"] = accelerations(session)[-1]
    assert derived == pytest.approx(expected, rel=1e-10)
    assert session.read()["tension"] == pytest.approx(tension, rel=1e-10)


def test_it_survives_random_starts_and_the_notorious_one():
    model, random = load_scene("stick").model, np.random.default_rng(0)
    starts = [(2, 3.1, 1), *random.uniform((0.5, -np.pi, -np.pi), (4, np.pi, np.pi), (200, 3)).tolist()]
    states = np.column_stack(
        [model.start(Setup(start={"r": r, "theta": theta, "phi": phi})) for r, theta, phi in starts]
    )
    at_rest = 20 * 0.98**2 / 2 - 9.8 * (1.98 + 2.98)
    above_rest = energy(model.read_many(states)) - at_rest
    for _ in range(60):
        for _ in range(TICKS_PER_SECOND):
            tick_together(model, states, ())
        now = model.read_many(states)
        assert (np.abs(now["drift"]) < 1e-6 * above_rest).all()
    assert not now["@fault"].any()
    assert now["t"] == pytest.approx(60)


def test_the_spring_hardens_before_it_is_solid():
    run = play(begin("stick", start={"r": 4, "theta": 0, "phi": 0, "r_dot": -20}), 1)
    assert 0.1 < run["r"].min() < 0.2
    assert np.abs(run["drift"]).max() < 1e-6 * run["kinetic"].max()


def test_a_spring_inside_its_solid_length_is_refused():
    with pytest.raises(InputError, match=r"r must be more than solid_length \(0.1 m\)"):
        begin("stick", start={"r": 0.05})
    with pytest.raises(InputError, match="under half of rest_length"):
        begin("stick").apply(Tune({"solid_length": 0.5}))


def test_bring_to_rest_is_motionless():
    session = begin("stick", {"mass2": 2, "stiffness": 35})
    play(session, 1)
    session.apply(Press("Bring to rest"))
    run = play(session, 5)
    assert run["r"] == pytest.approx(1 + 3 * 9.8 / 35, abs=1e-12)
    assert run["kinetic"].max() < 1e-20


def test_swing_spring_trades_its_bounce_for_a_swing_and_back():
    run = play(begin_preset("stick", "swing_spring"), 30)
    swing = np.abs(run["theta"][1:]).reshape(15, -1).max(axis=1)
    bounce = np.ptp(run["r"][1:].reshape(15, -1), axis=1)
    widest = np.argmax(swing > 0.9 * swing.max())
    assert swing[widest] > 5 * swing[0]
    assert bounce[widest : widest + 2].min() < 0.5 * bounce[0]
    assert bounce[widest:].max() > 0.9 * bounce[0]


def test_chaos_reaches_the_hard_spring_and_diverges():
    run = play(begin_preset("stick", "chaos"), 20)
    twin = play(begin_preset("stick", "chaos", start={"phi": 1 + 1e-6}), 20)
    assert run["r"].min() < 0.5
    assert np.abs(run["phi"] - twin["phi"]).max() > 1


def test_the_batons_light_end_whirls_round_the_heavy_one():
    run = play(begin_preset("stick", "baton"), 10)
    assert run["phi_dot"].min() > 0
    assert np.ptp(run["upper.x"]) < 0.5 * np.ptp(run["lower.x"])
