"""Canonical forms, against cgt-py; and a rule file against the catalogue."""

import json
import random
import subprocess
import venv

from harness import GRUNDY, ROOT, WORK, Command, alone, made, paired, run

SIDES = [(4, 6), (3, 9), (2, 16)]
PEER = """
import sys, cgt_py
game, board = sys.argv[1:]
print(str(getattr(cgt_py, game)(board).canonical_form).split("'")[1])
"""


def solve(*words: str) -> Command:
    return [GRUNDY, "solve", *words, "--json", "--time", "3600", "--threads", "1"]


def agree(ours: str, theirs: str) -> bool:
    """Whether the difference of the two forms is 0."""
    difference = WORK / "difference"
    difference.write_text(f"{json.loads(ours)['value']} - ({theirs})")
    found = run([GRUNDY, "value", "--from", difference, "--json"])
    return bool(json.loads(found.output)["value"] == "0")


def same(ours: str, theirs: str) -> bool:
    return bool(json.loads(ours)["value"] == json.loads(theirs)["value"])


def partizan() -> None:
    python = WORK / "cgt" / "bin" / "python"
    if not python.exists():
        venv.create(WORK / "cgt", with_pip=True)
        install = ["-m", "pip", "install", "--quiet", "cgt-py==0.11.0", "anywidget"]
        subprocess.run([python, *install], check=True)
    boards = [("Domineering", "/".join(["." * columns] * rows)) for rows, columns in SIDES]
    for game, board in [*boards, ("Amazons", "x.../..../...o")]:
        name = f"{game} {board.count('/') + 1}x{board.index('/')}, against cgt-py"
        peer: Command = [python, "-c", PEER, game, board.replace("/", "|")]
        paired(name, solve(game.lower(), board, "--moves", "0"), peer, agree, rounds=3)
    strip, rules = "TTTTTT____FFFFFF", str(ROOT / "games" / "toads.game")
    ours, catalogue = (solve(game, strip, "--moves", "0") for game in (rules, "toads"))
    paired("toads.game, against the catalogue", ours, catalogue, same, rounds=3)
    alone("who wins Domineering 7x7", solve("domineering", "7x7", "--winner-only"))
    chance = random.Random(1)
    parents = (chance.randrange(max(0, node - 9), node) for node in range(1, 10**5 + 1))
    edges = (f"{parent} {node} {chance.choice('BR')}\n" for node, parent in enumerate(parents, 1))
    alone("a blue-red tree of 10^5 edges", solve(f"hackenbush:{made('tree.txt', edges)}"))
