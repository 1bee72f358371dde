"""Keeping each change of tuning as a step, and going back and forth along the steps."""

from contextlib import suppress

from sandbox.app.context import AppContext
from sandbox.app.screens.play.playback import Playback
from sandbox.app.screens.resuming import name_of, setup_for, tuning_of
from sandbox.app.storage.tunings import Tuning, TuningHistory, Tunings
from sandbox.core.commands import Tune
from sandbox.errors import InputError
from sandbox.play.session import Session


class TuningUndo:
    """It watches the set-up, and not the controls, so sliders, handles, presets and buttons all count."""

    def __init__(self, session: Session, context: AppContext) -> None:
        self._name = name_of(session.scene, session.challenge)
        self._tunings = context.tunings if self._name else Tunings()
        self._is_kept = not session.referee or session.referee.challenge.keeps_tuning
        self._seen = tuning_of(session)

    def note(self, playback: Playback) -> None:
        """Make one step of all that has changed since the last call. What is only being watched is none."""
        if not (self._is_kept and playback.session.is_live):
            return
        before, self._seen = self._seen, tuning_of(playback.session)
        if before != self._seen and playback.is_own_run:
            self._tunings.keep(self._name, self._history(before).changed(before, self._seen))

    def go(self, playback: Playback, way: int) -> None:
        """One step back if `way` is -1, and one on if it is 1."""
        self.note(playback)
        history = self._history(self._seen)
        if history.present != self._seen:
            history = history.changed(history.present, self._seen)
        if not 0 <= history.at + way < len(history.steps):
            raise InputError(f"there is no change to {'undo' if way < 0 else 'redo'}")
        # A step that the scene now refuses is passed over, or it would bar the way to all before it.
        history = TuningHistory(history.steps, history.at + way)
        try:
            _take_on(playback, history.present)
        finally:
            self._seen = history.steps[history.at] = tuning_of(playback.session)
            self._tunings.keep(self._name, history)

    def _history(self, otherwise: Tuning) -> TuningHistory:
        return self._tunings.scenes.get(self._name) or TuningHistory([otherwise], 0)


def _take_on(playback: Playback, tuning: Tuning) -> None:
    """In mid-motion if only parameters differ, as a slider would, and otherwise from the start."""
    session = playback.session
    present, wanted = tuning_of(session), setup_for(session, tuning)
    if playback.is_own_run and (session.referee or wanted.start == present["start"]):
        old, new = present["params"], tuning["params"]
        with suppress(InputError):  # the bodies may be where the other values have no room for them
            session.apply(Tune({name: new.get(name) for name in old | new if new.get(name) != old.get(name)}))
            return
    playback.start(wanted)
