"""What an engine reports as having happened."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Event:
    """Something that happened in a run. Its data is fit for JSON."""

    t: float
    kind: str
    data: dict[str, object] = field(default_factory=dict)
