"""Searching a family of heap games for periods, on this machine or through an executor."""

import os
import uuid
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Unpack

from . import _native
from .errors import InputError
from .results import Evidence
from .settings import Path, Resolved, Settings, resolve

if TYPE_CHECKING:
    from ._native import Found

# An executor holds this many unfinished games at most, however large the family is.
MOST_PENDING = 4096


@dataclass(frozen=True)
class Finding:
    """What a survey found out about one game. `heaps` were computed, and `max` is the largest."""

    game: str
    evidence: Evidence
    preperiod: int | None
    period: int | None
    heaps: int
    max: int


def survey(
    family: Path,
    /,
    *,
    heaps: int = 100_000,
    out: Path | None = None,
    executor: Executor | None = None,
    **settings: Unpack[Settings],
) -> list[Finding]:
    """The finding on each game of a family such as `0.???`, in the family's order.

    `out` is a file as `grundy survey --out` writes it. Games that it has settled are not computed
    again. With an `executor` each game is a task, and `time` and `memory` are limits for each.
    """
    if not 0 < heaps < 2**64:
        raise InputError("heaps must be from 1 to 2^64 - 1")
    limits, family = resolve(settings, None), os.fspath(family)
    if not isinstance(executor, Executor | None):
        raise InputError("executor must be an Executor; a Dask client has get_executor()")
    if limits.checkpoint is not None:
        raise InputError("a survey has no checkpoint; it goes on from `out`")
    names = _native.family(family, limits)
    with ExitStack() as stack:
        file = None if out is None else _native.SurveyFile(out, heaps)
        if file:
            stack.callback(file.close)
        known = {found[0]: found for found in (file.settled if file else [])}

        def keep(found: "Found") -> None:
            if file:
                file.append(found)
            known[found[0]] = found

        wanted = [name for name in names if name not in known]
        if executor is None:
            _native.survey(family, set(wanted), heaps, keep, limits)
        else:
            share_out(executor, wanted, heaps, limits, keep)
    return [finding(known[name]) for name in names]


def finding(found: "Found") -> Finding:
    game, heaps, largest, periodic = found
    if periodic is None:
        return Finding(game, "computed", None, None, heaps, largest)
    return Finding(game, "proved", periodic[0], periodic[1], heaps, largest)


def explore(name: str, heaps: int, limits: Resolved, run: str) -> "Found":
    """One task. It has no side effects, so an executor may run it again.

    Dask takes equal calls for one task, so without `run` it could be one that was just cancelled.
    """
    return _native.survey_game(name, heaps, limits)


def share_out(
    executor: Executor,
    names: list[str],
    heaps: int,
    limits: Resolved,
    keep: Callable[["Found"], None],
) -> None:
    """Keeps the findings in order; after a failure or Ctrl-C, also all that came early."""
    queue: deque[Future[Found]] = deque()
    pending: set[Future[Found]] = set()
    run = uuid.uuid4().hex

    def keep_finished() -> None:
        while queue and queue[0].done():
            keep(queue.popleft().result())

    try:
        for name in names:
            if len(pending) >= MOST_PENDING:
                pending = wait(pending, return_when=FIRST_COMPLETED).not_done
            queue.append(executor.submit(explore, name, heaps, limits, run))
            pending.add(queue[-1])
            keep_finished()
        while queue:
            wait([queue[0]])
            keep_finished()
    finally:
        for task in queue:
            if not task.cancel() and task.done() and task.exception() is None:
                keep(task.result())
