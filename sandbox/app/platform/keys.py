"""Naming a key: for a command by what is printed on it, and for movement and digits by where it is."""

import string

import pygame

FOR_WIDGETS = ("tab", "escape", "left", "right", "up", "down", "home", "end", "backspace", "delete")
_PLAIN = (*string.ascii_lowercase, *string.digits, *FOR_WIDGETS, "space", "f11", "f12")
_SIGNS = {
    pygame.KSCAN_EQUALS: "=",
    pygame.KSCAN_KP_PLUS: "=",
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_KP_MINUS: "-",
    pygame.KSCAN_PERIOD: ".",
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
}
_BY_PLACE = (
    {getattr(pygame, f"KSCAN_{name.upper()}"): name for name in _PLAIN}
    | {pygame.KSCAN_RETURN: "enter", pygame.KSCAN_KP_ENTER: "enter"}
    | _SIGNS
)
_BY_PRINT = {ord(name): name for name in (*string.ascii_lowercase, *_SIGNS.values())} | {ord("+"): "="}
_ASCII_SIGNS = frozenset(map(ord, string.punctuation))


def place_of(scancode: int) -> str:
    """What a US keyboard has there, or nothing if the game has no use for it."""
    return _BY_PLACE.get(scancode, "")


def name_of(scancode: int, keycode: int) -> str:
    """The command's name. A key with no Latin letter, as on a Russian keyboard, goes by its place."""
    place = place_of(scancode)
    if place.isdigit():
        return place
    if keycode in _BY_PRINT:
        return _BY_PRINT[keycode]
    return "" if place.isalpha() and keycode in _ASCII_SIGNS else place  # that letter is on another key
