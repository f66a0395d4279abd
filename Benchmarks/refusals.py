"""How soon, and in how much memory, a file that is past a limit is refused."""

import re
import subprocess
import time
from pathlib import Path

from excesses import LOTTIES, PAGES, SCENES, TABLES
from report import check, print_table

LIMIT_WORDS = re.compile(r"\bover\b|at most|reading stops here")


def refuse(command: list[str]) -> tuple[float, float]:
    """The seconds and the peak megabytes that it takes."""
    began = time.perf_counter()
    result = subprocess.run(["time", "-f", "%M", *command], capture_output=True, text=True)
    seconds = time.perf_counter() - began
    errors = [line for line in result.stderr.splitlines() if ": error: " in line]
    if result.returncode != 1 or not any(map(LIMIT_WORDS.search, errors)):
        raise RuntimeError(f"{command} was not refused for a limit: {result.stderr[:400]}")
    return seconds, int(result.stderr.splitlines()[-1]) * 1024 / 1e6


def run(binary: str, folder: Path) -> bool:
    named = folder / "named.json"
    named.write_text('{"size": [9, 9], "params": {"a": 1}}')
    kinds = [
        ("scenes", SCENES, "json", []),
        ("Lottie files", LOTTIES, "json", []),
        ("tables", TABLES, "csv", [str(named), "--data"]),
        ("pages", PAGES, "md", ["docs"]),
    ]
    rows, slowest, largest = [], 0.0, 0.0
    for kind, makers, extension, words in kinds:
        path, seconds, megabytes = folder / f"excess.{extension}", {}, {}
        for name, make in makers.items():
            path.write_bytes(make())
            seconds[name], megabytes[name] = min(refuse([binary, *words, str(path)]) for _ in "123")
            print(f"{name}: {seconds[name]:.2f} s, {megabytes[name]:.0f} MB", flush=True)
        path.unlink()
        times = sorted(seconds.values())
        most = max(megabytes.values())
        rows.append(
            [
                f"{len(times)} {kind}",
                f"{times[len(times) // 2]:.2f}",
                f"{times[-1]:.2f}",
                f"{most:.0f}",
            ]
        )
        slowest, largest = max(slowest, times[-1]), max(largest, most)
    print_table("Refusals", ["files", "median, s", "slowest, s", "most memory, MB"], rows)
    return all(
        [
            check("every refusal within a second", slowest < 1),
            check("every refusal in under 512 MB", largest < 512),
        ]
    )
