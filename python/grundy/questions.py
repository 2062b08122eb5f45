"""The questions, one for each command of the same name."""

from bisect import bisect
from collections.abc import Callable, Iterable
from typing import Any, Literal, Unpack

from . import _native, notation, results
from .errors import InputError
from .game import Game, Position, as_game
from .results import build
from .settings import Path, Settings, resolve


def games() -> list[results.Entry]:
    """The catalogue."""
    return [build(results.Entry, entry) for entry in _native.catalogue()["games"]]


def solve(
    game: Position | Game | Path,
    /,
    *components: Any,
    moves: int | Literal["all", "count"] = 1,
    best: str | None = None,
    winner_only: bool = False,
    explain: bool = False,
    **settings: Unpack[Settings],
) -> results.Answer:
    """Who wins a position, or some components of one game, and with which moves.

    `best` picks the move at which a label is least or greatest, as in `"min:take"`.
    """
    if isinstance(game, Position) and components:
        raise InputError("give a position, or a game and its components, but not both")
    terms = (game if isinstance(game, Position) else as_game(game)(*components)).terms
    if winner_only:
        wanted = ("winner", 0, "")
    elif best is not None:
        kind, _, name = best.partition(":")
        if kind not in ("min", "max") or not name:
            raise InputError(f"best must be like 'min:take' or 'max:take', not {best!r}")
        wanted = (kind, 0, name)
    elif isinstance(moves, int) and moves >= 0:
        wanted = ("first", min(moves, 2**32), "")
    elif moves in ("all", "count"):
        wanted = (str(moves), 0, "")
    else:
        raise InputError(f"moves must be a number, 'all' or 'count', not {moves!r}")
    words = [(own, own._write(parts)) for own, parts in terms]
    found = _native.solve(words, wanted, explain, resolve(settings))

    def game_at(index: int) -> Game:
        return terms[min(bisect(found["ends"], index), len(terms) - 1)][0]

    made, line = (
        [_move(it, game_at) for it in found.get(name) or ()] for name in ("moves", "line")
    )
    has_line = found.get("line") is not None
    return build(results.Answer, found, moves=made, line=line if has_line else None)


def _move(report: dict[str, Any], game_at: Callable[[int], Game]) -> results.Move:
    def change(report: dict[str, Any]) -> results.Change:
        read = game_at(report["index"])._read
        return results.Change(report["index"], read(report["from"]), list(map(read, report["to"])))

    changes = list(map(change, report["changes"]))
    return build(results.Move, report, labels=report["with"], changes=changes)


def batch(
    game: Game | Path,
    text: str,
    /,
    layout: str = "lines",
    *,
    show: str | Iterable[str] = (),
    **settings: Unpack[Settings],
) -> results.Batch:
    """The winners in a judge's input. `layout` is lines, counted, cases, or a template.

    `show` adds any of value, move, score and outcome. A game for points has its scores by default.
    """
    own = as_game(game)
    if not isinstance(text, str):
        raise InputError("a batch is the text of a judge's input; `solve` takes Python values")
    if own._function:
        raise InputError("a batch needs a game of the catalogue or of the rule language")
    found = _native.batch(own, text, layout, _names(show), resolve(settings, None))
    found["moves"] = [it and _move(it, lambda _: own) for it in found["moves"]]
    names = ("values", "moves", "scores", "outcomes")
    unasked = [name for name in names if name[:-1] not in _names(show) and name != "scores"]
    scores = found["scores"] if None not in found["scores"] else []
    return build(results.Batch, found, scores=scores, **{name: [] for name in unasked})


def count(
    game: Game | Path,
    /,
    *ranges: Any,
    unordered: bool = False,
    sum: str | None = None,
    copies: int | None = None,
    mod: int | None = None,
    **settings: Unpack[Settings],
) -> results.Count:
    """Counts the losing sums of one component from each range, or adds up an expression.

    With `copies`, so many components come from the one range. The counts are taken modulo `mod`.
    """
    game = as_game(game)
    numbers = [None if number is None else notation.write(number) for number in (copies, mod)]
    found = _native.count(game, game._write(ranges), unordered, sum, numbers, resolve(settings))
    return build(results.Count, found)


def _names(vary: str | Iterable[str]) -> list[str]:
    return [name.strip() for name in (vary.split(",") if isinstance(vary, str) else vary)]


def pattern(
    game: Game | Path,
    /,
    *,
    outcomes: bool = False,
    vary: str | Iterable[str] = (),
    **settings: Unpack[Settings],
) -> results.Pattern:
    """Finds the formula behind a table, and proves it where that can be done.

    `vary` names parameters at whose every value it is to hold.
    """
    found = _native.pattern(as_game(game), outcomes, _names(vary), resolve(settings))
    return build(results.Pattern, found)


def check(
    game: Game | Path,
    /,
    *spans: Any,
    value: str | None = None,
    losing: str | None = None,
    score: str | None = None,
    vary: str | Iterable[str] = (),
    **settings: Unpack[Settings],
) -> results.Check:
    """Holds an expression for the value, for losing or for the score against a range or all sizes.

    `vary` names parameters at whose every value it is to hold.
    """
    if spans and vary:
        raise InputError("vary is for all sizes, and takes no range")
    claims = [(of, text) for of, text in enumerate((value, losing, score)) if text is not None]
    if len(claims) != 1:
        raise InputError("give one of value, losing and score")
    [(of, expression)] = claims
    if not isinstance(expression, str):
        raise InputError(
            "give an expression as text, like 'n % 4'; hold a function against `table`"
        )
    game = as_game(game)
    words, names = game._range(spans), _names(vary)
    found = _native.check(game, words, of, expression, names, resolve(settings))
    if wrong := found["counterexample"]:
        wrong = build(results.Counterexample, wrong, position=game._read(wrong["position"]))
    return build(results.Check, found, counterexample=wrong)


def verify(certificate: str, /, **settings: Unpack[Settings]) -> results.Verified:
    """Checks the text of a certificate against the rules in it."""
    found = _native.verify(certificate, resolve(settings, None))
    return build(results.Verified, found, holds=found["valid"], rejection=found["reason"])


def kernels(
    file: Path,
    /,
    *,
    limit: int = 100,
    targets: Iterable[str | int] = (),
    header: bool | None = None,
    **settings: Unpack[Settings],
) -> results.Kernels:
    """The kernels of the graph in a file."""
    game = Game("graph", targets=targets, header=header)
    return build(results.Kernels, _native.kernels(game, file, limit, resolve(settings)))


def misere(game: Game | Path, /, *spans: Any, **settings: Unpack[Settings]) -> results.MisereTable:
    """The misère values, genus and tameness of a range."""
    game = as_game(game)
    found = _native.misere(game, game._range(spans), resolve(settings))
    rows = [
        build(results.MisereRow, row, position=game._read(row["position"])) for row in found["rows"]
    ]
    failure = found["sj_failure"]
    return build(results.MisereTable, found, rows=rows, sj_failure=failure and failure["position"])


def quotient(game: Game | Path, /, *spans: Any, **settings: Unpack[Settings]) -> results.Quotient:
    """The misère quotient of a game, or the partial one of a range."""
    game = as_game(game)
    found = _native.quotient(game, game._range(spans), resolve(settings))
    pretending = [(game._read(each["position"]), each["element"]) for each in found["pretending"]]
    relations = list(map(tuple, found["relations"]))
    return build(results.Quotient, found, pretending=pretending, relations=relations)
