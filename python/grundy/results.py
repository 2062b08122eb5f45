"""What the questions return.

A component is an integer, a tuple or a list where it can be, and else its text. Either can be given
back as input.
"""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

from .errors import InputError, NoPatternError
from .settings import Play, Side
from .values import Outcome, Value

Winner = Literal["first", "second", "draw"]
Evidence = Literal["theorem", "computed", "proved", "conjectured"]
Result = TypeVar("Result")


def build(kind: type[Result], report: dict[str, Any], /, **own: Any) -> Result:
    """A result from the library's report, with its `own` fields where Python has other forms."""
    names = (each.name for each in fields(kind))  # type: ignore[arg-type]
    known = report | own
    return kind(**{name: known[name] for name in names if name in known})


@dataclass(frozen=True, kw_only=True)
class Grounded:
    """A result, with why it can be believed."""

    evidence: Evidence
    method: str


@dataclass(frozen=True)
class Change:
    """What a move makes of the component at `index`, counting from 0."""

    index: int
    before: Any
    after: list[Any]


@dataclass(frozen=True)
class Move:
    """A move in words, by the names that describe it, and by what it changes."""

    text: str
    labels: dict[str, int | str]
    changes: list[Change]
    picture: str | None
    gain: int | None = None
    """In a game for points: the mover's."""
    again: bool | None = None
    """Whether the same player moves next, in a game where that can be."""


@dataclass(frozen=True)
class Answer(Grounded):
    """Who wins, and how. `value` is None outside normal play, or if only the outcome is known.

    In a partizan sum it is a `Value`, and the winner and the moves are for the side that is `first`.
    """

    play: Play
    winner: Winner
    value: int | Value | None
    moves: list[Move]
    move_count: int | None
    lacks_moves: bool
    """Whether a pattern told fewer winning moves than were wanted."""
    infinite: list[int] | None
    """With cycles: the finite values among the options of an infinite value."""
    length: int | None
    """With cycles: how many moves best play lasts."""
    explanation: list[str]
    first: Side | None = None
    outcome: Outcome | None = None
    """In a partizan sum: who wins, for each side that may start."""
    score: int | None = None
    """In a game for points: the first player's lead."""
    first_total: int | None = None
    second_total: int | None = None
    line: list[Move] | None = None
    """In a game for points: a best game, which gives the totals, unless it is too long to find."""


@dataclass(frozen=True)
class Batch(Grounded):
    """The winner of each position, and a list for each other thing that was to be shown."""

    winners: list[Winner]
    values: list[int | Value | None] = field(default_factory=list, hash=False)
    moves: list[Move | None] = field(default_factory=list, hash=False)
    scores: list[int] = field(default_factory=list, hash=False)
    outcomes: list[str] = field(default_factory=list, hash=False)


@dataclass(frozen=True)
class Count(Grounded):
    """The losing positions among some."""

    losing: int
    total: int
    sum: int | None
    outcomes: dict[Outcome, int] = field(default_factory=dict, hash=False)
    """In a partizan game: how many positions have each outcome."""


@dataclass(frozen=True)
class Pattern(Grounded):
    """A law that a whole table follows. `formula` is in the rule language."""

    of: Literal["value", "outcome", "score"]
    play: Play
    kind: str
    sentence: str
    formula: str | None
    preperiod: int | None
    period: int | None
    saltus: int | None
    checked_to: int | None
    remarks: list[str]
    _texts: list[tuple[str, bool, str]] = field(repr=False, compare=False)
    given: list[str] = field(default_factory=list, hash=False)
    """The `given` conditions that it is limited by."""
    varied: list[str] = field(default_factory=list, hash=False)
    """The parameters at whose every value it is meant to hold."""

    def emit(self, language: Literal["cpp", "python", "rust"]) -> str:
        """The formula as a function."""
        return self._text(language)

    def certificate(self) -> str:
        """The proof, for `verify`."""
        return self._text("certificate")

    def _text(self, wanted: str) -> str:
        for name, exists, text in self._texts:
            if name == wanted and exists:
                return text
            if name == wanted:
                raise NoPatternError(text)
        raise InputError(f"{wanted!r} is not one of cpp, python and rust")


@dataclass(frozen=True)
class Counterexample:
    """A position at which a formula or a program is wrong."""

    position: Any
    expected: str
    got: str
    parameters: dict[str, str] = field(default_factory=dict, hash=False)
    """The values there of the parameters that vary."""
    input: str | None = None
    """All that a program was given to read."""


@dataclass(frozen=True)
class Check(Grounded):
    """Whether a formula holds. `obstacle` says why it is not proved for all sizes."""

    holds: bool
    counterexample: Counterexample | None
    obstacle: str | None
    given: list[str] = field(default_factory=list, hash=False)
    """The `given` conditions that limit a check of all sizes."""
    varied: list[str] = field(default_factory=list, hash=False)
    """The values of each parameter that varies, as in `m >= 1`."""


@dataclass(frozen=True)
class Verified:
    """Whether a certificate proves its claim."""

    holds: bool
    claim: str
    formula: str | None
    rejection: str | None
    parameters: dict[str, str] = field(default_factory=dict, hash=False)
    """The parameters of the rules, each with the value that the claim is about."""


@dataclass(frozen=True)
class Kernels:
    """Some kernels of a graph, as names of nodes."""

    kernels: list[list[str]]
    complete: bool


@dataclass(frozen=True)
class MisereRow:
    """The misère theory of one component. `pet` is None where that is too much to compute."""

    position: Any
    value: int
    misere_value: int
    genus: str
    exponents: list[int]
    tame: bool
    pet: bool | None


@dataclass(frozen=True)
class MisereTable(Grounded):
    """Rows of misère theory. `stopped` is the limit that cut them short, if any did."""

    rows: list[MisereRow]
    sj_failure: str | None
    stopped: str | None


@dataclass(frozen=True)
class Quotient(Grounded):
    """A misère quotient. `stopped` is the limit that cut it short, if any did."""

    order: int
    generators: list[str]
    relations: list[tuple[str, str]]
    elements: list[str]
    p_portion: list[str]
    pretending: list[tuple[Any, str]]
    preperiod: int | None
    period: int | None
    complete: bool
    stopped: str | None


@dataclass(frozen=True)
class Entry:
    """A game of the catalogue."""

    name: str
    usage: str
    aliases: list[str]
    component: str
    rules: str
    theory: str
    example: str
