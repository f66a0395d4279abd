"""Timing rivals fairly on a noisy machine."""

import json
import resource
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

Runner = Callable[[], float]
"""Does the work once, and returns the seconds that count."""

SPEEDUPS: dict[str, float] = {}
"""For the chart: how many times as fast as a peer we were, by the work and the peer."""


def best_of(rounds: int, runners: Sequence[Runner]) -> list[float]:
    """Each runner's shortest time. They take turns, so that a slow spell hits them all."""
    laps = [[run() for run in runners] for _ in range(rounds)]
    return [min(times) for times in zip(*laps, strict=True)]


def process(*command: object) -> Runner:
    """A whole process, from start to exit."""

    def run() -> float:
        began = time.perf_counter()
        subprocess.run([str(word) for word in command], stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began

    return run


def processor_time(*command: object) -> Runner:
    """A whole process's, on all its threads and in the kernel."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def run() -> float:
        before = used()
        process(*command)()
        return used() - before

    return run


def drawing(binary: str, scene: Path, *options: str) -> Runner:
    """Evaluating and rasterizing a frame on one thread, as the command itself reports."""
    command = [binary, str(scene), "-q", "--json", "-j", "1", "-o", "/dev/null", "--format", "rgba"]

    def run() -> float:
        output = json.loads(subprocess.check_output([*command, *options]))["outputs"][0]
        stages = output["stages"]
        return float((stages["evaluate"] + stages["rasterize"]) / output["frames"])

    return run


def peak_megabytes(command: list[str]) -> float:
    # A child of this process would start with our own memory on its count.
    result = subprocess.run(["time", "-f", "%M", *command], stderr=subprocess.PIPE, check=True)
    return int(result.stderr) * 1024 / 1e6


class Usage(NamedTuple):
    status: int
    seconds: float
    megabytes: float
    errors: str


def measure(command: list[str], most_seconds: int = 30, address_gib: int = 4) -> Usage:
    """One run that may fail, under limits on time and address space."""
    bounded = ["timeout", str(most_seconds), "prlimit", f"--as={address_gib << 30}", *command]
    began = time.perf_counter()
    result = subprocess.run(["time", "-qf", "%M", *bounded], capture_output=True, text=True)
    seconds = time.perf_counter() - began
    errors, _, kilobytes = result.stderr.rstrip().rpartition("\n")
    return Usage(result.returncode, seconds, int(kilobytes) * 1024 / 1e6, errors)
