"""The values of partizan games."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from html import escape
from typing import Any, Literal, TypeAlias, Union

from . import _native, notation
from .errors import GrundyError, InputError
from .settings import resolve

Outcome = Literal["L", "R", "N", "P"]
Like: TypeAlias = Union["Value", int, Fraction]

LIMITS = resolve({})
LONGEST = 1_000_000


def _fraction(parts: tuple[int, int]) -> Fraction:
    return Fraction(parts[0], 1 << parts[1])


class Value:
    """A canonical form: `Value("{2|-1} + ^*")` in CGSuite's notation, or an integer or a fraction.

    Values add, subtract, multiply by integers and compare, with numbers too. The order is partial:
    of two confused games, neither is at most the other. A notebook draws the thermograph.
    """

    def __init__(self, value: "Like | str | _native.Form" = 0, /) -> None:
        if isinstance(value, Fraction):
            value = f"{notation.write(value.numerator)}/{notation.write(value.denominator)}"
        elif isinstance(value, Value):
            value = value._form
        elif notation.is_integer(value):
            value = notation.write(value)
        if not isinstance(value, str | _native.Form):
            raise InputError(f"expected text, an integer or a Fraction, not {value!r}")
        self._form: _native.Form = _native.Form(value, LIMITS) if isinstance(value, str) else value

    @classmethod
    def from_options(cls, left: Iterable[Like | str], right: Iterable[Like | str]) -> "Value":
        """The value of the game in which each player can move to these."""
        lefts, rights = ([cls(each)._form for each in side] for side in (left, right))
        return cls(_native.Form.with_options(lefts, rights, LIMITS))

    @property
    def outcome(self) -> Outcome:
        """L or R if that player wins whoever starts; N if the next player wins, and else P."""
        return self._form.outcome()

    @property
    def number(self) -> Fraction | None:
        """The number that it is, if it is one."""
        parts = self._form.number()
        return parts and _fraction(parts)

    @property
    def left(self) -> list["Value"]:
        """Left's options in the canonical form."""
        return list(map(Value, self._form.options("left", LIMITS)))

    @property
    def right(self) -> list["Value"]:
        """Right's options in the canonical form."""
        return list(map(Value, self._form.options("right", LIMITS)))

    @cached_property
    def _measures(self) -> list[Fraction]:
        return list(map(_fraction, self._form.measures(LIMITS)))

    @property
    def left_stop(self) -> Fraction:
        return self._measures[0]

    @property
    def right_stop(self) -> Fraction:
        return self._measures[1]

    @property
    def mean(self) -> Fraction:
        return self._measures[2]

    @property
    def temperature(self) -> Fraction:
        """It is -1 for an integer, and -1/2^k for m/2^k."""
        return self._measures[3]

    @property
    def atomic_weight(self) -> "Value | None":
        """None for a game that has none. Every all-small game has one."""
        weight = self._form.atomic_weight(LIMITS)
        return weight and Value(weight)

    def cooled(self, tax: Like) -> "Value":
        """The game with a tax on each move."""
        return Value(self._form.cooled(Value(tax)._form, LIMITS))

    def thermograph(self) -> str:
        """Its thermograph, as SVG."""
        return self._form.picture(LIMITS).render("svg").decode()

    def is_confused_with(self, other: Like) -> bool:
        """Whether the first player wins the difference."""
        return self._form.compare(Value(other)._form, LIMITS) is None

    def __add__(self, other: Like) -> "Value":
        if not _is_like(other):
            return NotImplemented
        return Value(self._form.plus(Value(other)._form, LIMITS))

    __radd__ = __add__

    def __neg__(self) -> "Value":
        return self * -1

    def __sub__(self, other: Like) -> "Value":
        return self + -Value(other) if _is_like(other) else NotImplemented

    def __rsub__(self, other: Like) -> "Value":
        return -self + other

    def __mul__(self, count: int) -> "Value":
        if not notation.is_integer(count):
            return NotImplemented
        return Value(self._form.times(Value(count)._form, LIMITS))

    __rmul__ = __mul__

    def _is(self, other: Like, *orders: int) -> Any:
        if not _is_like(other):
            return NotImplemented
        return self._form.compare(Value(other)._form, LIMITS) in orders

    def __lt__(self, other: Like) -> Any:
        return self._is(other, -1)

    def __le__(self, other: Like) -> Any:
        return self._is(other, -1, 0)

    def __gt__(self, other: Like) -> Any:
        return self._is(other, 1)

    def __ge__(self, other: Like) -> Any:
        return self._is(other, 1, 0)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._form == other._form
        return self.number == other if _is_like(other) else NotImplemented

    def __hash__(self) -> int:
        number = self.number
        return hash(self._form if number is None else number)

    def __bool__(self) -> bool:
        return self.outcome != "P"

    def __str__(self) -> str:
        return self._form.text(LONGEST)

    def __repr__(self) -> str:
        return f"Value({self._form.text(1000)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        if str(self).endswith("..."):
            return Value.from_options, (self.left, self.right)
        return Value, (str(self),)

    def _repr_html_(self) -> str:
        text = f"<code>{escape(self._form.text(1000))}</code>"
        try:
            return text if self.number is not None else f"{text}<br>{self.thermograph()}"
        except GrundyError:
            return text


def _is_like(value: object) -> bool:
    return isinstance(value, Value | Fraction) or notation.is_integer(value)
