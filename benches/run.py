"""The benchmarks. `python3 benches/run.py` runs all of them; name groups to run only those."""

import json
import random
import sys
from collections.abc import Iterator

from partizan import partizan
from scoring import scoring

from batches import batch, parameters
from boards import boards
from formulas import formulas
from harness import GRUNDY, Command, Run, alone, build, check, cpp, example, made, paired, run
from heaps import heaps, long, subtraction, threads
from outcomes import growth, lists, sieves


def big() -> None:
    def digits(count: int, seed: int) -> str:
        return str(seed) + "".join(random.Random(seed).choices("0123456789", k=count - 1))

    for game, name, text in [
        ("wythoff", "two heaps of 10^6 digits", f"{digits(10**6, 3)} {digits(10**6, 4)}"),
        ("fibonacci", "10^4 digits", digits(10**4, 5)),
    ]:
        position = made(f"{game}.txt", [text])
        timed = alone(f"{game}, {name}", [GRUNDY, "solve", game, "--from", position, "--json"])
        after = made(f"{game}-after.txt", json.loads(timed.output)["moves"][0]["changes"][0]["to"])
        reply = json.loads(run([GRUNDY, "solve", game, "--from", after, "--json"]).output)
        after.unlink()
        check(reply["winner"] == "second", f"{game}: the move does not win")


def graphs() -> None:
    def scattered(arcs: int) -> Iterator[str]:
        rng = random.Random(2)
        for _ in range(arcs):
            low, high = sorted(rng.sample(range(arcs // 10), 2))
            yield f"{low} {high}\n"

    def chain(arcs: int) -> Iterator[str]:
        return (f"{node} {node + 1}\n" for node in range(arcs))

    for shape in (scattered, chain):
        for arcs in (10**6, 10**7):

            def each(timed: Run, arcs: int = arcs) -> str:
                nanoseconds, size = timed.seconds / arcs * 1e9, timed.peak_bytes / arcs
                return f"{nanoseconds:.0f} ns and {size:.0f} bytes an arc"

            path = made(f"{shape.__name__}-{arcs}.txt", shape(arcs))
            command = ["table", f"graph:{path}", "--summary", "--header", "no"]
            alone(f"graph, {shape.__name__}, {arcs:.0e} arcs", [GRUNDY, *command], each)


def cycles() -> None:
    def scattered(arcs: int) -> Iterator[str]:
        rng = random.Random(4)
        return (f"{rng.randrange(arcs // 3)} {rng.randrange(arcs // 3)}\n" for _ in range(arcs))

    def ring(arcs: int) -> Iterator[str]:
        """One cycle with one way out, so that play is as long as the graph."""
        yield from (f"{node} {(node + 1) % arcs}\n" for node in range(arcs))
        yield f"{arcs - 1} {arcs}\n"

    for shape in (scattered, ring):
        for arcs in (10**5, 10**6, 10**7):

            def each(timed: Run, arcs: int = arcs) -> str:
                return f"{timed.seconds / arcs * 1e9:.0f} ns an arc"

            path = made(f"cyclic-{shape.__name__}-{arcs}.txt", shape(arcs))
            name, flags = f"{shape.__name__}, {arcs:.0e} arcs", ["--header", "no"]
            if arcs >= 10**6:
                command = ["table", f"graph:{path}", "--outcomes", "--summary", *flags]
                alone(f"win, lose or draw, {name}", [GRUNDY, *command], each)
            if arcs <= 10**6:
                command = ["solve", f"hackenbush:{path}", "+", "nim", "1", "--moves", "count"]
                alone(f"hackenbush, {name}", [GRUNDY, *command, *flags], each)


def products() -> None:
    count = str(5 * 10**7)
    paired(
        "64-bit nim products, against C++",
        [example("nim_products"), count],
        [cpp("products"), count],
    )


def rules() -> None:
    def summary(game: str, spans: str) -> Command:
        return [GRUNDY, "table", game, spans, "--summary", "--json", "--threads", "1"]

    def totals(output: str) -> list[str]:
        return [json.loads(output)[key] for key in ("max", "zeros", "sum")]

    tables = cpp("tables")
    for game, last, sides in [
        ("squares", 10**6, 1),
        ("coprime", 6000, 1),
        ("wythoff", 800, 2),
        ("cutting", 800, 2),
        ("half", 10**5, 1),
    ]:
        spans = ",".join([f"0..{last}"] * sides)
        paired(
            f"{game}.game, {spans}, against C++",
            summary(f"games/{game}.game", spans),
            [tables, game, str(last)],
            lambda ours, theirs: totals(ours) == theirs.split(),
        )
    paired(
        "officers.game to 3*10^5, against 0.6",
        summary("games/officers.game", "0..300000"),
        summary("0.6", "0..300000"),
    )
    for last in (10**6, 10**7):
        alone(f"half.game to {last:.0e}", summary("games/half.game", f"0..{last}"))
    for game, position in [("lasker", "20"), ("chomp", "[4,4,4]"), ("kayles", "20")]:
        alone(f"solve {game}.game {position}", [GRUNDY, "solve", f"games/{game}.game", position])


def patterns() -> None:
    def evidence(timed: Run) -> str:
        return str(json.loads(timed.output)["evidence"])

    for question in [
        "games/lasker.game",
        "games/split-three.game",
        "games/drawers.game",
        "games/clones.game",
        "games/wythoff.game --outcomes --play misere",
        "games/fibonacci.game --outcomes",
        "games/moore.game --outcomes",
        "0.9C",
        "0.28",
        "games/coprime.game",
    ]:
        alone(f"pattern {question}", [GRUNDY, "pattern", *question.split(), "--json"], evidence)
    triples = ["games/squares.game", *["0..10^5"] * 3, "--unordered"]
    alone("count squares.game, triples to 10^5", [GRUNDY, "count", *triples])


def misere() -> None:
    def order(timed: Run) -> str:
        return f"order {json.loads(timed.output)['order']}"

    for question in ["kayles", "0.044", "0.07 0..33"]:
        command = ["misere", *question.split(), "--quotient", "--json"]
        alone(f"quotient of {question}", [GRUNDY, *command], order)
    alone("genus of kayles to 50", [GRUNDY, "misere", "kayles", "0..50"])
    alone("misere 0.07, a heap of 80", [GRUNDY, "solve", "0.07", "80", "--play", "misere"])


def main() -> None:
    # Groups that measure memory go first: a child's peak is never reported below this process's.
    order = (
        long,
        growth,
        graphs,
        cycles,
        products,
        batch,
        parameters,
        sieves,
        lists,
        big,
        heaps,
        threads,
        subtraction,
        boards,
        partizan,
        scoring,
        rules,
        patterns,
        formulas,
        misere,
    )
    groups = {group.__name__: group for group in order}
    names = sys.argv[1:] or list(groups)
    check(set(names) <= set(groups), f"the groups are {', '.join(groups)}")
    build()
    for name in names:
        groups[name]()


if __name__ == "__main__":
    main()
