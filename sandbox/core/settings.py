"""Reading a set-up against the settings of a scene: its parameters and its starting values."""

from collections.abc import Mapping
from typing import Protocol

from sandbox.core.parameters import Parameter, Setup
from sandbox.core.state import is_set_field, request_fields, requested_field
from sandbox.errors import InputError, find_name, plain_name

_KINDS = {"params": "parameter", "start": "starting value"}
_OPTIONS = {"params": "--set", "start": "--start"}


class HasSettings(Protocol):
    """A schema, or a scene that is still being declared."""

    @property
    def parameters(self) -> Mapping[str, Parameter]: ...

    @property
    def starts(self) -> Mapping[str, Parameter]: ...


def read_requests(settings: HasSettings, setup: Setup) -> dict[str, float]:
    """The `request_fields` of a state for a set-up, whose names and values are checked here."""
    record = dict.fromkeys(request_fields([*settings.parameters, *settings.starts]), 0.0)
    for table, given in (("params", setup.params), ("start", setup.start)):
        for typed, value in given.items():
            setting = find_setting(settings, table, typed)
            record |= {requested_field(setting.name): setting.read(value), is_set_field(setting.name): 1.0}
    return record


def find_setting(settings: HasSettings, table: str, typed: str) -> Parameter:
    """What a name means among the "params" or the "start". One of the other kind is pointed to its place."""
    homes = {"params": settings.parameters, "start": settings.starts}
    try:
        return homes[table][find_name(_KINDS[table], typed, homes[table])]
    except InputError:
        for home, names in homes.items():
            if plain_name(typed) in map(plain_name, names):
                raise InputError(
                    f"{typed} belongs under [{home}], or after {_OPTIONS[home]}: it is a {_KINDS[home]}"
                ) from None
        raise
