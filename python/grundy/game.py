"""Games and their positions."""

import inspect
import json
import operator
import os
import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Self

from . import notation
from .errors import InputError
from .settings import Path

Encoded = tuple[bool, list[Any]]
"""Whether a position is an object, and its arguments or its index."""

Lister = Callable[..., Iterable[Any] | None]

LIST = re.compile(r"(typing\.)?[tT]uple\[int, ?\.\.\.\]")


def is_number(value: object) -> bool:
    """Whether a plain `int` can stand for a value, as it cannot for `True` or an enum's member."""
    return type(value) is int or type(value).__module__ == "numpy" and notation.is_integer(value)


def fits(value: Any, is_list: bool) -> bool:
    """Whether a value is a natural number, or a tuple of them."""
    if is_list:
        return type(value) is tuple and all(fits(entry, False) for entry in value)
    return type(value) is int and value >= 0


def points(value: Any) -> int:
    if not is_number(value):
        raise InputError(f"points must be an integer, not {value!r}")
    return operator.index(value)


def rewarded(move: Any) -> tuple[Any, int, bool]:
    if not isinstance(move, tuple) or len(move) not in (2, 3):
        raise InputError(f"expected (option, gain) or (option, gain, again), not {move!r}")
    return move[0], points(move[1]), any(move[2:])


class Function:
    """A function of moves, as the library calls it.

    A position is some natural numbers and lists of them, or else any hashable object, which goes
    by its index. A list is an argument that is annotated `tuple[int, ...]`.
    """

    def __init__(
        self,
        moves: Lister,
        right: Lister | None,
        has_points: bool = False,
        ends_with: Callable[..., int] | None = None,
    ) -> None:
        self.sides, self.has_points, self.ends_with = (moves, right or moves), has_points, ends_with
        self.has_sides = right is not None or ends_with is not None
        parameters = [
            parameter
            for parameter in inspect.signature(moves).parameters.values()
            if parameter.default is parameter.empty
            and parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD)
        ]
        self.arguments = [parameter.name for parameter in parameters]
        self.lists = [bool(LIST.fullmatch(str(parameter.annotation))) for parameter in parameters]
        if not self.arguments:
            raise InputError("the function of moves must take the position, in named arguments")
        self.objects: list[Any] = []
        self.indexes: dict[Hashable, int] = {}
        self.names: dict[str, int] = {}

    def encode(self, position: Any) -> Encoded:
        values = position if len(self.arguments) > 1 else (position,)
        if not isinstance(values, tuple) or len(values) != len(self.arguments):
            raise InputError(f"expected a tuple ({', '.join(self.arguments)}), not {position!r}")
        if any(self.lists):
            if all(map(fits, values, self.lists)):
                return False, list(values)
        elif all(map(is_number, values)):
            if min(values) < 0:
                raise InputError(f"numbers in a position start at 0, but there is {position!r}")
            return False, list(map(operator.index, values))
        try:
            index = self.indexes.setdefault((values, *map(type, values)), len(self.objects))
        except TypeError:
            raise InputError(f"a position must be hashable, and {position!r} is not") from None
        if index == len(self.objects):
            self.objects.append(position)
        return True, [index]

    def decode(self, is_object: bool, values: list[Any]) -> Any:
        if not is_object:
            return values
        position = self.objects[values[0][0]]
        return position if len(self.arguments) > 1 else [position]

    def options(
        self, side: int, is_object: bool, values: list[Any]
    ) -> list[tuple[list[Encoded], int, bool]]:
        options = self.sides[side](*self.decode(is_object, values))
        if options is None:
            raise InputError("the function of moves returned None; return or yield the options")
        moves = map(rewarded, options) if self.has_points else ((it, 0, False) for it in options)
        return [
            (list(map(self.encode, option if isinstance(option, list) else [option])), gain, again)
            for option, gain, again in moves
        ]

    def ending(self, _side: int, is_object: bool, values: list[Any]) -> int:
        return points(self.ends_with(*self.decode(is_object, values))) if self.ends_with else 0

    def name(self, index: int) -> str:
        name = repr(self.objects[index])
        if self.names.setdefault(name, index) != index:
            name = f"{name} #{index}"
            self.names[name] = index
        return name

    def write(self, position: Any) -> str:
        spans = position if isinstance(position, tuple) else (position,)
        if any(isinstance(span, range) for span in spans):
            if not all(isinstance(span, range) or is_number(span) for span in spans):
                raise InputError(f"beside a range there can only be integers, not {position!r}")
            return notation.write(position)
        if self.lists == [True] and isinstance(position, list):
            position = tuple(position)
        is_object, values = self.encode(position)
        if is_object:
            return f"object({values})"
        values = [list(it) if isinstance(it, tuple) else it for it in values]
        return notation.write(values[0] if self.lists == [True] else tuple(values))

    def read(self, text: str) -> Any:
        if text in self.names:
            return self.objects[self.names[text]]
        if any(self.lists) and re.fullmatch(r"[\d,\[\]]+", text):
            values = [tuple(it) if isinstance(it, list) else it for it in json.loads(f"[{text}]")]
            return tuple(values) if len(values) > 1 else values[0]
        return notation.read(text)


class Game:
    """A name from the catalogue such as `bash:3`, a code such as `0.77`, or a `.game` file.

    Keywords give its parameters. `targets`, `ground` and `header` are for games on a graph file.
    Calling a game with some components makes a position.
    """

    def __init__(
        self,
        name: Path,
        /,
        *,
        targets: Iterable[str | int] = (),
        ground: Iterable[str | int] = (),
        header: bool | None = None,
        **parameters: Any,
    ) -> None:
        self.name = os.fspath(name)
        self._text: str | None = None
        self._function: Function | None = None
        self._parameters = [(key, notation.setting(value)) for key, value in parameters.items()]
        self._targets, self._ground = (
            [nodes] if isinstance(nodes, str) else list(map(str, nodes))
            for nodes in (targets, ground)
        )
        self._header = header

    @classmethod
    def from_rules(cls, text: str, /, **parameters: Any) -> Self:
        """A game in the rule language. With no `game` line, it is the body of `game heap(n):`."""
        game = cls("rules", **parameters)
        game._text = inspect.cleandoc("\n" + text)
        return game

    @classmethod
    def from_moves(cls, moves: Lister, right: Lister | None = None) -> Self:
        """A game whose options a function returns or yields; it can be a decorator.

        An option is a position, or a `list` of positions that are played side by side. With
        several arguments a position is a tuple of them. An argument that is annotated
        `tuple[int, ...]` is a list, for which `pattern` looks for a formula of any length.

        With two functions the game is partizan: the first has Left's moves, and `right` Right's.
        """
        game = cls(getattr(moves, "__name__", "moves"))
        game._function = Function(moves, right)
        return game

    @classmethod
    def from_scores(
        cls,
        moves: Lister,
        right: Lister | None = None,
        *,
        ends_with: Callable[..., int] | None = None,
    ) -> Self:
        """A game for points, from functions as for `from_moves`; it can be a decorator.

        Each move is `(option, gain)`, or `(option, gain, again)` if the mover may go again.
        `ends_with` gives what Left gains at a position where the mover has no move.
        """
        game = cls(getattr(moves, "__name__", "moves"))
        game._function = Function(moves, right, True, ends_with)
        return game

    def __call__(self, *components: Any) -> "Position":
        is_spread = self._function and len(components) == len(self._function.arguments) > 1
        if is_spread and not any(isinstance(part, tuple) for part in components):
            components = (components,)
        return Position(((self, components),))

    def __repr__(self) -> str:
        return f"Game({self.name!r})"

    def _write(self, components: Iterable[Any]) -> list[str]:
        return list(map(self._function.write if self._function else notation.write, components))

    def _range(self, spans: tuple[Any, ...]) -> list[str]:
        """A function's arguments come together, as one position does."""
        return self._write([spans] if self._function and len(spans) > 1 else spans)

    def _read(self, text: str) -> Any:
        return self._function.read(text) if self._function else notation.read(text)


def as_game(game: Game | Path) -> Game:
    return game if isinstance(game, Game) else Game(game)


@dataclass(frozen=True)
class Position:
    """Components of one game or several. `+` plays two positions side by side."""

    terms: tuple[tuple[Game, tuple[Any, ...]], ...]

    def __add__(self, other: "Position") -> "Position":
        if not isinstance(other, Position):
            return NotImplemented
        return Position(self.terms + other.terms)
