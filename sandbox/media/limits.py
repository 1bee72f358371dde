"""The picture sizes and frame rates that a video may have."""

from sandbox.errors import InputError

Size = tuple[int, int]  # width and height, in pixels

MIN_SIDE, MAX_SIDE = 16, 8192  # pixels
MIN_FRAME_RATE, MAX_FRAME_RATE = 1, 240  # frames a second


def check_size(size: Size) -> None:
    """Refuse a picture that is too small or too large to encode."""
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in size):
        raise InputError(
            f"a picture cannot be {size[0]}x{size[1]}: each side must be from {MIN_SIDE} to {MAX_SIDE} pixels"
        )


def check_frame_rate(frame_rate: float) -> None:
    """Refuse a frame rate that is out of range or not a number."""
    if not MIN_FRAME_RATE <= frame_rate <= MAX_FRAME_RATE:
        raise InputError(
            f"the frame rate cannot be {frame_rate}: "
            f"it must be from {MIN_FRAME_RATE} to {MAX_FRAME_RATE} frames a second"
        )
