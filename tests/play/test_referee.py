import pytest
from laboratory import begin_challenge
from toy_engine import Puck

from sandbox import Challenge, InputError, load_scene
from sandbox.core.commands import Control, Tune
from sandbox.core.parameters import Setup
from sandbox.play.session import Session


class Slide(Challenge):
    name, title, goal, lesson, stars = "slide", "Slide", "Go a metre", "It slows", (2, 1)
    keys = ("push_x",)

    def judge(self, now, notes, events):
        notes["progress"], notes["score"] = now["x"], now["t"]


def slide():
    puck = Puck("Puck")
    puck.challenge(Slide)
    return Session(puck, Setup(), "slide")


def test_it_judges_on_any_engine():
    session = slide()
    events = [event for _ in range(240) for event in session.step()]
    (victory,) = (event for event in events if event.kind == "victory")
    assert victory.t == pytest.approx(0.6931, abs=1 / 240)  # 2 (1 - exp(-t)) = 1


@pytest.mark.parametrize("order", [1, -1])
def test_a_locked_parameter_is_refused_wherever_it_stands_among_free_ones(order):
    scene = load_scene("trebuchet")
    rules = next(each for each in scene.challenges.values() if "sling_length" in each.tunable)
    session = begin_challenge(scene, rules.name)
    free = ("sling_length", session.read()["sling_length"] * 1.01)
    session.apply(Tune(dict([free])))
    with pytest.raises(InputError, match="does not allow"):
        session.apply(Tune(dict([free, ("gravity", 1)][::order])))


@pytest.mark.parametrize("values", [{"push_x": 1, "twist": 1}, {"Twist": 1}, {"push_x": 1, "@grip": 1}])
def test_a_key_or_a_grip_that_is_not_allowed_is_refused_however_it_is_sent(values):
    session = slide()
    session.apply(Control({"push_x": 1}))
    with pytest.raises(InputError, match="does not allow"):
        session.apply(Control(values))
