"""The clipboard, and its keys in text fields."""

from dataclasses import replace

from sandbox.app.input import FrameInput
from sandbox.graphics.widgets.editor import Editor

_LONGEST_PASTE = 1000  # characters: far more than a field takes


class Clipboard:
    """One that only this program sees. The window puts the desktop's in its place."""

    _text = ""

    def get(self) -> str:
        return self._text

    def put(self, text: str) -> None:
        self._text = text


def with_editing_keys(inputs: FrameInput, editor: Editor, clipboard: Clipboard) -> FrameInput:
    """Give Ctrl with A, C, X and V to the text that is being typed. Returns the rest of the input."""
    others = []
    for key in inputs.presses:
        if key == "ctrl+a":
            editor.select_all()
        elif key == "ctrl+c":
            clipboard.put(editor.text)
        elif key == "ctrl+x":
            clipboard.put(editor.text)
            editor.select_all()
            editor.apply(["delete"], "")
        elif key == "ctrl+v":
            editor.apply((), " ".join(clipboard.get()[:_LONGEST_PASTE].split()))
        else:
            others.append(key)
    return replace(inputs, presses=tuple(others))
