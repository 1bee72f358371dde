"""What the player last chose in the export dialog. It is kept in export.json."""

from dataclasses import dataclass, fields
from typing import Any

from sandbox.app.recording.export_spec import SUFFIXES, USUAL_SIZE, ExportSpec, usual_frame_rate

SIZES = {
    "360p": (640, 360),
    "720p": USUAL_SIZE,
    "1080p": (1920, 1080),
    "4K": (3840, 2160),
    "Upright": (1080, 1920),
}


@dataclass
class ExportChoices:
    suffix: str = ".mp4"
    size: str = "720p"
    panels: bool = True
    title_and_counters: bool = True
    slow_motion: bool = True

    def spec(self, speed: float = 1) -> ExportSpec:
        return ExportSpec(
            self.suffix,
            SIZES[self.size],
            usual_frame_rate(self.suffix),
            speed,
            is_clean=not self.panels,
            is_bare=not self.title_and_counters,
            is_paced=self.slow_motion,
        )

    def merged_into(self, stored: "ExportChoices", before: "ExportChoices") -> "ExportChoices":
        """They are chosen together, so the latest stand whole."""
        return self

    @classmethod
    def parse(cls, data: dict[str, Any]) -> "ExportChoices":
        choices = cls(**{each.name: data[each.name] for each in fields(cls) if each.name in data})
        for name, allowed in (("suffix", SUFFIXES), ("size", tuple(SIZES))):
            if getattr(choices, name) not in allowed:
                raise ValueError(f"{name} must be one of {', '.join(allowed)}")
        for each in fields(cls):
            if each.type is bool and not isinstance(getattr(choices, each.name), bool):
                raise ValueError(f"{each.name} must be true or false")
        return choices
