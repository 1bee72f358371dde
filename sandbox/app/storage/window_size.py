"""The size that the player left the window at."""

from dataclasses import dataclass
from typing import Any


@dataclass
class WindowSize:
    """In the desktop's units, which on a dense screen are larger than pixels."""

    width: int = 1280
    height: int = 720

    def merged_into(self, stored: "WindowSize", before: "WindowSize") -> "WindowSize":
        return self

    @classmethod
    def parse(cls, data: dict[str, Any]) -> "WindowSize":
        sides = {name: data[name] for name in ("width", "height") if name in data}
        if not all(type(side) is int and 0 < side < 2**16 for side in sides.values()):
            raise ValueError("width and height must be whole numbers from 1 to 65535")
        return cls(**sides)
