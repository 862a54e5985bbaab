"""Timing, and the table that it fills."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path


def median_ms(step: Callable[[int], object], runs: int = 15, warm_up: int = 2) -> float:
    return statistics.median(_each_ms(step, runs, warm_up))


def mean_ms(step: Callable[[int], object], runs: int = 16, warm_up: int = 2) -> float:
    """For pans, where one step does the drawing for the next."""
    return statistics.mean(_each_ms(step, runs, warm_up))


def _each_ms(step: Callable[[int], object], runs: int, warm_up: int) -> list[float]:
    """`step` gets a count, so that no two runs ask for the same frame."""
    times = []
    for index in range(warm_up + runs):
        start = time.perf_counter()
        step(index + 1)
        times.append(1000 * (time.perf_counter() - start))
    return times[warm_up:]


# A child's peak starts from its parent's size, so a small process in between does the measuring.
_MEASURE = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def process_cost(command: Sequence[str | Path], runs: int = 3) -> tuple[float, float]:
    """A whole process's median milliseconds, and its peak memory in MiB."""
    measure = [sys.executable, "-c", _MEASURE, *command]
    results = [subprocess.check_output(measure).split() for _ in range(runs)]
    return 1000 * statistics.median(float(r[0]) for r in results), int(results[-1][1]) / 1024


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: str | float | None) -> None:
    print("|", " | ".join(map(_text, cells)), "|", flush=True)


def times(peer: float | None, ours: float) -> str:
    return f"{peer / ours:.1f}x" if peer else ""


def _text(cell: str | float | None) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    return f"{cell:,.{2 if cell < 2 else 1 if cell < 100 else 0}f}"
