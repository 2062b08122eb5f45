"""Python values as the library's text, and back."""

import operator
import re
from collections.abc import Iterable
from typing import Any

from . import _native
from .errors import InputError

NUMBERS = re.compile(r"[0-9]+(,[0-9]+)*")


def is_integer(value: object) -> bool:
    return hasattr(value, "__index__") and not isinstance(value, Iterable)


def write(value: Any) -> str:
    """A number, a `range`, a tuple of arguments or a list. Text is left as it is."""
    if isinstance(value, str):
        return value
    if isinstance(getattr(value, "_form", None), _native.Form):
        return str(value)
    if is_integer(value):
        number = operator.index(value)
        return "-" * (number < 0) + _native.digits(abs(number))
    if isinstance(value, range):
        if value.step != 1 or not value:
            raise InputError(f"{value} must rise in steps of 1, and not be empty")
        return f"{write(value.start)}..{write(value.stop - 1)}"
    if isinstance(value, tuple):
        return f"({','.join(map(write, value))})"
    if isinstance(value, Iterable) and not isinstance(value, bytes | dict):
        return f"[{','.join(map(write, value))}]"
    raise InputError(f"expected an integer, a tuple, a list or text, not {value!r}")


def setting(value: Any) -> str:
    """A parameter's value. Text that starts with `@` is quoted, or it would name a file."""
    text = write(value)
    return '"' + text.replace('"', '""') + '"' if text.startswith("@") else text


def read(text: str) -> Any:
    """A component as an integer, a tuple or a list, if it is one; else the text."""
    inside = text[1:-1] if text.startswith("[") and text.endswith("]") else text
    if not NUMBERS.fullmatch(inside):
        return [] if text == "[]" else text
    numbers = [_native.number(digits) for digits in inside.split(",")]
    if inside != text:
        return numbers
    return numbers[0] if len(numbers) == 1 else tuple(numbers)
