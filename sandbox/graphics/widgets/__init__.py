"""Immediate-mode widgets: each call draws one and returns what the player did to it in this frame."""

from sandbox.graphics.widgets.column import Column, scrolling
from sandbox.graphics.widgets.controls import button, segmented, segmented_choice, toggle
from sandbox.graphics.widgets.displays import (
    Share,
    Status,
    cap_width,
    divider,
    heading,
    key_hints,
    key_value,
    paragraph,
    progress_bar,
    share_bar,
    stacked_bar,
    status_pill,
    table,
)
from sandbox.graphics.widgets.dropdown import dropdown
from sandbox.graphics.widgets.slider import AUTO, Auto, slider
from sandbox.graphics.widgets.text_field import text_field
from sandbox.graphics.widgets.ui import Cursor, Input, Response, Ui

__all__ = [
    "AUTO",
    "Auto",
    "Column",
    "Cursor",
    "Input",
    "Response",
    "Share",
    "Status",
    "Ui",
    "button",
    "cap_width",
    "divider",
    "dropdown",
    "heading",
    "key_hints",
    "key_value",
    "paragraph",
    "progress_bar",
    "scrolling",
    "segmented",
    "segmented_choice",
    "share_bar",
    "slider",
    "stacked_bar",
    "status_pill",
    "table",
    "text_field",
    "toggle",
]
