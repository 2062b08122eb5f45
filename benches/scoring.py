"""Scores, against a table and an alpha-beta search in C++."""

import json
import random

from harness import GRUNDY, Command, cpp, made, paired


def solve(game: str, *words: str) -> Command:
    return [GRUNDY, "solve", f"games/{game}.game", *words, "--json", "--threads", "1"]


def agree(ours: str, theirs: str) -> bool:
    return bool(json.loads(ours)["score"] == theirs.strip())


def scoring() -> None:
    peer, chance = cpp("scores"), random.Random(1)
    row = made("row.txt", (f"{chance.randint(1, 10**9)}\n" for _ in range(5000)))
    for name, moves in [("the score", "0"), ("with the line", "1")]:
        ours = solve("ends", "--set", f"xs=@{row}", "--moves", moves)
        paired(f"ends.game, 5000 numbers, {name}", ours, [peer, "ends", row], agree, rounds=11)
    ours = solve("strings", "--set", "n=12", "--moves", "0")
    paired("strings.game, 12 coins", ours, [peer, "strings", "12"], agree, rounds=3)
