"""The heap engine: against ogsolve, on two threads, on large subtraction sets, and in long runs."""

import json
import random
import re
import statistics

from harness import GRUNDY, WORK, Command, check, cpp, crate, made, paired, run

# Each stops short of the heap at which its period is proved, so every value is computed.
GAMES = [
    ("0.6", 10**6, "rc"),
    ("0.16", 500_000, "rc"),
    ("0.56", 650_000, "rc"),
    ("0.376", 300_000, "rc"),
    ("0.354", 4 * 10**6, "rc"),
    ("0.161", 2 * 10**6, "rc"),
    ("0.014", 500_000, "rc"),
    ("0.007", 100_000, "rc"),
    ("0.127", 93_000, "rc2"),
    ("0.106", 10**7, "rc2"),
]


def summary(game: str, last: int, threads: int = 1) -> Command:
    return [GRUNDY, "table", game, f"0..{last}", "--summary", "--json", "--threads", str(threads)]


def against_ogsolve(game: str, last: int, method: str) -> float:
    peer: Command = [crate("ogsolve", "0.0.7"), game, "-n", str(last), "-m", method]
    # The timed runs print no table, so the tables are compared once, apart.
    ours = run([GRUNDY, "table", game, f"0..{last}", "--format", "bfile"]).output.split()[1::2]
    theirs = re.findall(r"\d+", run([*peer, "--print-nimbers"]).output)
    check(" ".join(ours) in " ".join(theirs), f"{game}: the tables differ")
    total = str(sum(map(int, ours)))

    def agree(mine: str, report: str) -> bool:
        is_same = [json.loads(mine)[key] for key in ("evidence", "sum")] == ["computed", total]
        return is_same and f"nimber of {last}: {ours[-1]} " in report

    return paired(f"{game} to {last}, against ogsolve {method}", summary(game, last), peer, agree)


def heaps() -> None:
    ratios = [against_ogsolve(*game) for game in GAMES]
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}x, least {min(ratios):.2f}x")


def threads() -> None:
    paired("0.6 to 10^7, two threads against one", summary("0.6", 10**7, 2), summary("0.6", 10**7))


def subtraction() -> None:
    def agree(ours: str, theirs: str) -> bool:
        return [json.loads(ours)[key] for key in ("max", "zeros", "sum")] == theirs.split()

    for name, amounts in [
        ("5000 amounts to 10^5", sorted(random.Random(3).sample(range(1, 10**5), 5000))),
        ("3162 squares", [k * k for k in range(1, 3163)]),
    ]:
        game = "subtract:" + ",".join(map(str, amounts))
        listed = made(f"amounts-{len(amounts)}.txt", (f"{amount}\n" for amount in amounts))
        peer: Command = [cpp("tables"), "subtract", str(10**6)]
        paired(f"{name}, to 10^6, against C++", summary(game, 10**6), peer, agree, listed)
        print(f"{name + ', to 10^7':<44}{run(summary(game, 10**7)).seconds:8.3f} s", flush=True)


def long() -> None:
    """Single runs on all cores, each from an empty checkpoint."""

    def fresh(name: str, command: Command, heaps: int, memory: str = "100M") -> dict[str, str]:
        checkpoint = WORK / "checkpoint"
        checkpoint.unlink(missing_ok=True)
        timed = run([GRUNDY, *command, "--json", "--checkpoint", checkpoint, "--memory", memory])
        result: dict[str, str] = json.loads(timed.output)
        each = timed.seconds / int(result.get("checked_to", heaps)) * 1e9
        sizes = (
            f"{timed.peak_bytes >> 20} MiB, a checkpoint of {checkpoint.stat().st_size >> 10} KiB"
        )
        print(f"{name:<44}{timed.seconds:8.3f} s  {each:.0f} ns a heap, {sizes}", flush=True)
        return result

    fresh("0.6 to 10^8", ["table", "0.6", "0..10^8", "--summary"], 10**8)
    last = 5_100_000_000
    fresh(f"0.106 to {last:.1e}", ["table", "0.106", f"0..{last}", "--summary"], last, "256M")
    # Flammenkamp's preperiods and periods.
    for game, *published in [("0.354", "10061916", "1180"), ("0.454", "160949019", "60620715")]:
        found = fresh(f"pattern {game}", ["pattern", game, "--time", "3600"], 0)
        claim = [found[key] for key in ("evidence", "preperiod", "period")]
        check(claim == ["proved", *published], f"{game}: {claim} is not the published period")
