"""Many small scenes in one batch, against a process for each on all cores."""

import json
import os
import shlex
from pathlib import Path

from report import check, print_table
from timing import best_of, process

COUNT = 300


def badge(index: int) -> dict[str, object]:
    """Half of them have text."""
    knob = {
        "frame": [8, 8, 32, 32],
        "cornerRadius": 16,
        "backgroundColor": f"hsl({index}, 80%, 50%)",
        "animations": [{"keyPath": "position.x", "by": 60 + index % 50, "timing": "bouncy"}],
    }
    label = {"type": "text", "frame": [8, 50, 144, 24], "string": f"Badge {index}"}
    return {"size": [160, 80], "duration": 1, "layers": [knob, label][: 1 + index % 2]}


def run(binary: str, folder: Path) -> bool:
    scenes, built = folder / "badges", folder / "built"
    scenes.mkdir()
    for index in range(COUNT):
        (scenes / f"{index}.json").write_text(json.dumps(badge(index)))
    batch = [binary, scenes, "--out-dir", built, "-q"]
    cores = len(os.sched_getaffinity(0))
    singles = (
        f"find {shlex.quote(str(scenes))} -name '*.json' -print0"
        f" | xargs -0 -n 1 -P {cores} {shlex.quote(binary)} -q -j 1"
    )
    whole, unchanged, apart = best_of(
        3, [process(*batch, "--force"), process(*batch), process("sh", "-c", singles)]
    )
    same = all(
        (built / f"{i}.gif").read_bytes() == (scenes / f"{i}.gif").read_bytes()
        for i in range(COUNT)
    )
    rows = [
        ("one batch", whole),
        ("xargs -P over single runs", apart),
        ("nothing changed", unchanged),
    ]
    print_table(
        f"{COUNT} small scenes",
        ["run", "ms"],
        [[name, f"{time * 1000:.0f}"] for name, time in rows],
    )
    return all(
        [
            check("the batch is at least as fast, with the same bytes", whole <= apart and same),
            check("a run with nothing changed takes under 0.3 s", unchanged < 0.3),
        ]
    )
