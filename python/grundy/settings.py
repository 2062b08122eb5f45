"""The keywords that every question takes."""

import os
from dataclasses import dataclass, replace
from typing import Literal, TypedDict

from .errors import InputError

Play = Literal["normal", "misere", "anti-sg", "every", "loopy", "score"]
Side = Literal["left", "right"]
Path = str | os.PathLike[str]

SEARCH_SECONDS = 60.0


class Settings(TypedDict, total=False):
    """How a question is asked."""

    play: Play | None
    """The convention; by default the game's own."""
    first: Side
    """Who moves first, where the players have different moves; by default Left."""
    time: float | None
    """The limit in seconds: 60 by default, but none for tables, batches and surveys."""
    memory: float | None
    """The limit in bytes; by default half of what there is."""
    threads: int | None
    """The most threads; by default one for each core."""
    conjecture: bool
    """Whether an answer may rest on a pattern that is not proved."""
    checkpoint: Path | None
    """The file in which tables and patterns keep a heap game's values."""
    encoding: str | None
    """The encoding of the files, such as `gbk`; by default told from their bytes."""
    graph_format: str | None
    """The format of graph files, such as `tree`; by default told from their names and contents."""


@dataclass(frozen=True)
class Resolved:
    play: Play | None = None
    time: float | None = None
    memory: float | None = None
    threads: int | None = None
    conjecture: bool = False
    checkpoint: Path | None = None
    encoding: str | None = None
    graph_format: str | None = None
    first: Side = "left"


def resolve(settings: Settings, time: float | None = SEARCH_SECONDS) -> Resolved:
    for name in settings.keys() - Settings.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    given: Settings = {"time": time, **settings}
    resolved = Resolved(**given)
    for name in ("time", "memory", "threads"):
        limit = getattr(resolved, name)
        if limit is not None and (isinstance(limit, str) or not limit > 0):
            raise InputError(f"{name} must be a positive number, not {limit!r}")
    return replace(resolved, memory=resolved.memory and int(min(resolved.memory, 2**63)))
