import pytest
from laboratory import begin_challenge

from sandbox import load_scene
from sandbox.play.catalogue import scene_names
from sandbox.play.demonstration import demonstrated
from sandbox.play.frame import Frame

CHALLENGES = [(scene, name) for scene in scene_names() for name in load_scene(scene).challenges]


@pytest.mark.parametrize("scene", ["pendulum", "stick", "bead", "trebuchet", "jack"])
def test_each_scene_has_three_challenges(scene):
    assert len(load_scene(scene).challenges) >= 3


@pytest.mark.parametrize(("scene", "name"), CHALLENGES)
def test_the_stored_solution_wins_three_stars(scene, name):
    session = demonstrated(load_scene(scene), name)
    session.seek(session.timeline.last)
    notes = Frame(session).notes
    assert notes["outcome"] == 1
    assert session.referee.challenge.stars_for(notes["score"]) == 3
    assert "weight_scrapes_ground" not in session.scene.warnings_in(session.read())


@pytest.mark.parametrize(("scene", "name"), CHALLENGES)
def test_doing_nothing_wins_nothing(scene, name):
    session = begin_challenge(scene, name)
    while session.tick < 60 * 240 and not Frame(session).notes["outcome"]:
        for _ in range(60):
            session.step()
    assert Frame(session).notes["outcome"] <= 0
