"""The player's preferences."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from sandbox.units import format_value


@dataclass
class Settings:
    volume: float = 0.8
    muted: bool = False
    reduced_motion: bool = False
    imperial: bool = False
    trails: bool = True
    velocities: bool = False
    forces: bool = False
    loads: bool = False  # the colours of tension and compression in a machine, without the arrows
    grid: bool = False
    interface_size: float = 1.0

    def text(self, value: float, unit: str, digits: int = 3) -> str:
        """An SI value in the player's units."""
        return " ".join(format_value(value, unit, self.imperial, digits)).replace(" °", "°").strip()

    def merged_into(self, stored: "Settings", before: "Settings") -> "Settings":
        """`stored`, with only those settings changed that the player has changed here."""
        changed = {name: value for name, value in asdict(self).items() if value != getattr(before, name)}
        return replace(stored, **changed)

    @classmethod
    def parse(cls, data: dict[str, Any]) -> "Settings":
        settings = cls(**{each.name: data[each.name] for each in fields(cls) if each.name in data})
        for each in fields(cls):
            if each.type is bool and not isinstance(getattr(settings, each.name), bool):
                raise ValueError(f"{each.name} must be true or false")
        if not 0 <= settings.volume <= 1:
            raise ValueError("volume must be from 0 to 1")
        if not 0.5 <= settings.interface_size <= 2:
            raise ValueError("interface_size must be from 0.5 to 2")
        return settings
