"""Tables as NumPy arrays, and their pictures.

A range is given as one `range` or integer for each argument of the game, or as text like `"0..20"`.
"""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

from . import _native
from .game import Game, as_game
from .results import Grounded, build
from .settings import Path, Settings, resolve

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Table(Grounded):
    """The entries of a range, with an axis for each number that varies.

    `values` holds `int64`, or Python integers if some are larger, with -1 where there is no finite
    value; or scores; or a `Value` for each position of a partizan game; or for outcomes their letters.
    """

    values: "NDArray[Any]"
    infinite: dict[int, list[int]]
    """With cycles: the finite values among the options of each infinite one, by flat index."""
    _table: _native.Table = field(repr=False)
    _game: Game = field(repr=False)

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @cached_property
    def positions(self) -> list[Any]:
        """The components, in the order of `values.flat`."""
        return list(map(self._game._read, self._table.positions()))

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"positions": self.positions, "_table": None, "_game": None}

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> "NDArray[Any]":
        return self.values.astype(dtype or self.values.dtype, copy=bool(copy))


@dataclass(frozen=True)
class Summary(Grounded):
    """A table in a few numbers. Outcomes have only `count`, and as `zeros` the P-positions."""

    count: int
    zeros: int
    max: int | None
    argmax: Any
    sum: int | None


@dataclass(frozen=True)
class Picture(Grounded):
    """A picture, which a notebook shows."""

    _picture: _native.Picture = field(repr=False)

    def svg(self) -> str:
        return self._picture.render("svg").decode()

    def png(self) -> bytes:
        return self._picture.render("png")

    def dot(self) -> str:
        """A game graph in Graphviz's language."""
        return self._picture.render("dot").decode()

    def save(self, path: Path) -> None:
        """Writes a file whose name ends in .svg, .png or .dot."""
        self._picture.save(path)

    def _repr_svg_(self) -> str:
        return self.svg()


def table(
    game: Game | Path, /, *spans: Any, outcomes: bool = False, **settings: Unpack[Settings]
) -> Table:
    """The values, or the outcomes, of a range."""
    # Importing it takes longer than most questions do.
    import numpy

    game = as_game(game)
    found = _native.table(game, game._range(spans), outcomes, resolve(settings, None))
    values: NDArray[Any] = numpy.frombuffer(found["cells"], dtype=numpy.int64)
    if found["outcomes"]:
        values = values.astype(numpy.uint32).view("U1")
    if found["large"] or found["forms"]:
        values = values.astype(object)
    for index, value in [*found["large"], *enumerate(found["forms"])]:
        values[index] = value
    # The library has no axis for a range of one number.
    sides = [span.stop - span.start for span in spans if isinstance(span, range)]
    shape = sides if math.prod(sides) == values.size else found["shape"]
    return Table(
        values.reshape(shape or -1),
        dict(found["infinite"]),
        found["table"],
        game,
        evidence=found["evidence"],
        method=found["method"],
    )


def summary(
    game: Game | Path, /, *spans: Any, outcomes: bool = False, **settings: Unpack[Settings]
) -> Summary:
    """The summary of a table, which is not stored."""
    game = as_game(game)
    found = _native.summary(game, game._range(spans), outcomes, resolve(settings, None))
    return build(Summary, found, argmax=found["argmax"] and game._read(found["argmax"]))


def plot(
    game: Game | Path,
    /,
    *spans: Any,
    outcomes: bool = False,
    graph: bool = False,
    **settings: Unpack[Settings],
) -> Picture:
    """Draws a range in which one or two numbers vary; or with none, or with `graph`, its moves."""
    game = as_game(game)
    found = _native.plot(game, game._range(spans), outcomes, graph, resolve(settings, None))
    return Picture(**found)
