"""Opening a scene or a challenge as the player left it."""

from typing import TYPE_CHECKING

from sandbox.app.context import AppContext
from sandbox.core.keyboard import CTRL
from sandbox.errors import SandboxError
from sandbox.files import bundled
from sandbox.play.scene_request import SceneRequest

if TYPE_CHECKING:  # importing these brings in SymPy, which the first frame does not wait for
    from sandbox.app.storage.tunings import Tuning
    from sandbox.core.parameters import Setup
    from sandbox.core.playable import Playable
    from sandbox.play.session import Session


def open_scene(context: AppContext, request: SceneRequest, challenge: str | None = None) -> None:
    """Load it in the background, and then play it. A request with a set-up of its own gets just that."""
    context.open(lambda: resumed(context, request, challenge))


def resumed(context: AppContext, request: SceneRequest, challenge: str | None = None) -> "Session":
    from sandbox.play.session import Session

    if request.file or request.has_changes:
        return request.session()
    scene, usual = request.load()
    if challenge:
        usual = scene.challenges[challenge].setup()
    fresh = Session(scene, usual, challenge)
    history = context.tunings.scenes.get(name_of(scene, challenge))
    if not history or history.present == tuning_of(fresh):
        return fresh
    try:
        session = Session(scene, setup_for(fresh, history.present), challenge)
    except SandboxError as error:
        context.say(f"Your last tuning no longer fits this scene, so it has its defaults: {error}", "warning")
        return fresh
    context.say(f"As you left it. {CTRL}+Z undoes, and Shift+R restores the defaults")
    return session


def name_of(scene: "Playable", challenge: str | None) -> str:
    """What a tuning is kept under. Two files of one name in different folders are different scenes.

    It is empty for a machine that has no file.
    """
    if not scene.path.suffix:
        return ""
    name = scene.name if scene.path.is_relative_to(bundled("scenes")) else str(scene.path.resolve())
    return f"{name}/{challenge}" if challenge else name


def tuning_of(session: "Session") -> "Tuning":
    setup = session.engine.setup_of(session.state)
    return {"params": dict(setup.params), "start": dict(setup.start)}


def setup_for(session: "Session", tuning: "Tuning") -> "Setup":
    """A tuning with the session's solver. Of a challenge, it changes only what the rules leave free."""
    from sandbox.core.parameters import Setup

    solver = session.engine.setup_of(session.state).solver
    if not session.referee:
        return Setup(tuning["params"], tuning["start"], solver)
    rules = session.referee.challenge
    free = {name: value for name, value in tuning["params"].items() if name in rules.tunable}
    return Setup({**rules.params, **free}, rules.start, solver)
