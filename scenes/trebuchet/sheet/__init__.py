"""The build sheet: one page to take to the workshop."""

from .page import draw_sheet

__all__ = ["draw_sheet"]
