"""A line of text while it is being typed."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

_LONGEST = 200  # characters


@dataclass
class Editor:
    """It opens with everything selected, so that typing replaces the old text."""

    key: Hashable
    text: str
    caret: int
    all_selected: bool = True
    is_changed: bool = False

    def apply(self, keys: Iterable[str], typed: str) -> None:
        for key in keys:
            self._press(key)
        if typed := "".join(filter(str.isprintable, typed)):
            self._replace(self.caret, self.caret, typed)

    def select_all(self) -> None:
        self.caret, self.all_selected = len(self.text), True

    def _press(self, key: str) -> None:
        end = len(self.text)
        before, after = max(self.caret - 1, 0), min(self.caret + 1, end)
        moves = {"home": 0, "end": end, "left": 0 if self.all_selected else before, "right": after}
        if key in moves:
            self.caret, self.all_selected = moves[key], False
        elif key == "backspace":
            self._replace(before, self.caret, "")
        elif key == "delete":
            self._replace(self.caret, after, "")

    def _replace(self, start: int, end: int, new: str) -> None:
        if self.all_selected:
            start, end = 0, len(self.text)
        new = new[: max(_LONGEST - len(self.text) + end - start, 0)]
        self.text = self.text[:start] + new + self.text[end:]
        self.caret, self.all_selected, self.is_changed = start + len(new), False, True
