"""What a film is to be like. Describing one is instant, so a bad request is refused at once."""

from dataclasses import dataclass
from pathlib import Path

from sandbox.errors import InputError
from sandbox.media.limits import Size, check_frame_rate, check_size

SUFFIXES = (".mp4", ".webm", ".gif", ".png")
USUAL_SIZE = (1280, 720)
SLOWEST, FASTEST = 0.001, 100
LONGEST = 3600  # s, both of the play that is filmed and of the video


@dataclass(frozen=True)
class ExportSpec:
    """A video, or a still of its last moment."""

    suffix: str
    size: Size = USUAL_SIZE
    frame_rate: float = 60
    speed: float = 1
    is_clean: bool = False  # without the panels
    is_bare: bool = False  # without the title and the counters too
    is_paced: bool = False  # with the scene's own slow motion

    def __post_init__(self) -> None:
        check_size(self.size)
        check_frame_rate(self.frame_rate)
        if not SLOWEST <= self.speed <= FASTEST:
            raise InputError(f"the speed cannot be {self.speed:g}: it must be from {SLOWEST} to {FASTEST}")

    @property
    def is_still(self) -> bool:
        return self.suffix == ".png"

    @property
    def has_sound(self) -> bool:
        return self.suffix in (".mp4", ".webm")

    def frame_count(self, seconds: float) -> int:
        """For so many seconds of play, at a steady pace."""
        if self.is_still:
            return 1
        length = seconds / self.speed
        if length > LONGEST:
            raise InputError(
                f"the video would last {length:g} s, and the limit is {LONGEST} s: "
                "make it shorter, or raise the speed"
            )
        return max(round(length * self.frame_rate), 1)


def usual_frame_rate(suffix: str) -> float:
    """A GIF counts in hundredths of a second, so it is steady at 25 and not at 30 or 60."""
    return 25 if suffix == ".gif" else 60


def suffix_of(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"cannot render to {path}: end the name with one of {', '.join(SUFFIXES)}")
    return path.suffix.lower()
