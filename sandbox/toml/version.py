"""The number of a file's format."""

from sandbox.errors import InputError
from sandbox.units import parse_value


def check_format(given: object, newest: int) -> None:
    try:
        number = parse_value(str(given), "")
    except InputError:
        number = 0
    if number < 1 or not number.is_integer():
        raise InputError(f"the format must be a whole number, such as {newest}")
    if number > newest:
        raise InputError(
            f"the file has format {number:g}, and this release reads up to {newest}: update Least Action"
        )
