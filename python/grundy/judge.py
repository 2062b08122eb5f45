"""A judge's problem: a program to submit, files to test with, and a stress test of a solution."""

import subprocess
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Unpack

from . import _native
from .errors import InputError
from .game import Game, as_game
from .questions import _names
from .results import Check, Counterexample, Grounded, build
from .settings import Path, Settings, resolve

Words = str | Sequence[str] | None


@dataclass(frozen=True)
class Emitted(Grounded):
    """A whole program."""

    code: str


@dataclass(frozen=True)
class TestFile:
    """One input, and the right output."""

    __test__ = False
    input: str
    answers: str
    cases: int


@dataclass(frozen=True)
class Tests(Grounded):
    """A judge's test files, from the smallest to the largest."""

    __test__ = False
    files: list[TestFile]
    first_wins: int
    second_wins: int
    draws: int


def _game(game: Game | Path) -> Game:
    own = as_game(game)
    if own._function:
        raise InputError("a judge's problem needs a game of the catalogue or of the rule language")
    return own


def _statement(
    read: str, say: Words, show: str | Iterable[str]
) -> tuple[str, list[str], list[str]]:
    words = ["first", "second"] if say is None else say.split(",") if isinstance(say, str) else say
    if len(words) not in (2, 3):
        raise InputError(f"say must be two or three words, as in 'Yes,No', not {say!r}")
    return read, _names(show) or ([] if say is None else ["winner"]), [*words, "draw"][:3]


def _sizes(
    files: int | None, cases: int | None, copies: int | None, seed: int
) -> tuple[int | None, int | None, int | None, int]:
    for number in (files, cases, copies, seed):
        if number is not None and not 0 <= number < 2**64:
            raise InputError(f"a count or a seed is from 0 to 2**64 - 1, not {number}")
    return files, cases, copies, seed


def emit(
    game: Game | Path,
    /,
    read: str,
    *,
    say: Words = None,
    show: str | Iterable[str] = (),
    language: Literal["cpp", "python", "rust"] = "cpp",
    table: bool = False,
    **settings: Unpack[Settings],
) -> Emitted:
    """A program that reads the layout `read` and prints the answers. With `table` it uses no pattern."""
    statement = _statement(read, say, show)
    return build(Emitted, _native.emit(_game(game), statement, language, table, resolve(settings)))


def tests(
    game: Game | Path,
    /,
    *ranges: Any,
    read: str,
    say: Words = None,
    show: str | Iterable[str] = (),
    files: int | None = None,
    cases: int | None = None,
    copies: int | None = None,
    seed: int = 0,
    out: Path | None = None,
    **settings: Unpack[Settings],
) -> Tests:
    """Test files, which are also written to any folder `out`.

    A parameter that is read is given its range, as in `Game("bash", M=range(1, 100))`.
    """
    own, sizes = _game(game), _sizes(files, cases, copies, seed)
    found = _native.tests(
        own, own._write(ranges), _statement(read, say, show), sizes, out, resolve(settings)
    )
    return build(Tests, found, files=[build(TestFile, file) for file in found["files"]])


tests.__test__ = False  # type: ignore[attr-defined]


def stress(
    game: Game | Path,
    /,
    *ranges: Any,
    program: Sequence[str] | Callable[[str], str],
    read: str = "lines",
    say: Words = None,
    show: str | Iterable[str] = (),
    random: int | None = None,
    copies: int | None = None,
    seed: int = 0,
    timeout: float = 3,
    **settings: Unpack[Settings],
) -> Check:
    """Holds a program against all of the ranges, or against so many `random` cases.

    It is a function from the input to the output, or the words of a command that has `timeout`
    seconds for each input.
    """

    def run(text: str) -> tuple[bool, str]:
        if callable(program):
            return True, str(program(text))
        try:
            done = subprocess.run(
                program, input=text.encode(), capture_output=True, timeout=timeout
            )
        except subprocess.TimeoutExpired:
            return False, f"no answer in {timeout} s"
        if done.returncode:
            return False, f"a crash (exit status: {done.returncode})"
        return True, done.stdout.decode(errors="replace")

    own, sizes = _game(game), _sizes(None, random, copies, seed)
    found = _native.stress(
        own, own._write(ranges), _statement(read, say, show), sizes, run, resolve(settings)
    )
    if wrong := found["counterexample"]:
        wrong = build(Counterexample, wrong, position=own._read(wrong["position"]))
    return build(Check, found, counterexample=wrong)
