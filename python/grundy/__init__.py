"""Combinatorial games: the winner, the winning move, the table of values, its formula and a proof.

>>> import grundy
>>> grundy.solve("nim", 3, 4, 5).moves[0].text
'take 2 from heap 1'
"""

from ._native import VERSION
from .errors import (
    BudgetError,
    CycleError,
    FileError,
    GrundyError,
    InputError,
    InputWarning,
    NoPatternError,
)
from .game import Game, Position
from .judge import Emitted, TestFile, Tests, emit, stress, tests
from .questions import (
    batch,
    check,
    count,
    games,
    kernels,
    misere,
    pattern,
    quotient,
    solve,
    verify,
)
from .results import (
    Answer,
    Batch,
    Change,
    Check,
    Count,
    Counterexample,
    Entry,
    Kernels,
    MisereRow,
    MisereTable,
    Move,
    Pattern,
    Quotient,
    Verified,
)
from .settings import Settings
from .surveys import Finding, survey
from .tables import Picture, Summary, Table, plot, summary, table
from .values import Value

__version__ = VERSION
__all__ = [
    "Answer", "Batch", "BudgetError", "Change", "Check", "Count", "Counterexample", "CycleError",
    "Entry", "FileError", "Finding", "Game", "GrundyError", "InputError", "InputWarning", "Kernels",
    "MisereRow", "MisereTable", "Move", "NoPatternError", "Pattern", "Picture", "Position",
    "Quotient", "Settings", "Summary", "Table", "Value", "Verified", "batch", "check", "count",
    "games", "kernels", "misere", "pattern", "plot", "quotient", "solve", "summary", "survey",
    "table", "verify", "Emitted", "TestFile", "Tests", "emit", "stress", "tests",
]  # fmt: skip
