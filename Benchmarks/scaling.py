"""How time and memory grow with each measure of a job, and what more cores would give."""

import json
import math
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from report import check, print_table
from timing import best_of, peak_megabytes, process

Scene = dict[str, object]


def drifting(index: int, **look: object) -> Scene:
    drift = {"keyPath": "position.x", "by": 40, "duration": 1, "autoreverses": True}
    place = {"position": [20 + index * 37 % 560, 20 + index * 91 % 320]}
    return place | look | {"animations": [drift | {"repeatCount": "infinite"}]}


def dots(count: int) -> Scene:
    look = {"size": [12, 12], "cornerRadius": 6}
    layers = [
        drifting(i, backgroundColor=f"hsl({i % 8 * 45}, 80%, 50%)", **look) for i in range(count)
    ]
    return {"size": [640, 360], "duration": 2, "layers": layers}


def wave(segments: int) -> Scene:
    points = " ".join(
        f"{600 * i / segments:.3f} {60 * math.sin(i / 20):.3f}" for i in range(segments)
    )
    look = {"type": "shape", "path": "M" + points, "fillColor": None, "strokeColor": "navy"}
    return dots(0) | {"layers": [drifting(0, size=[0, 0], **look) | {"position": [0, 180]}]}


def steps(count: int) -> Scene:
    """The scene lasts as long as its timeline, and has 100 frames."""
    moves = [
        {"at": i / 10, "set": {"dot": {"position.x": 20 + i * 97 % 600}}, "timing": "snappy"}
        for i in range(count)
    ]
    dot = {"name": "dot", "size": [40, 40], "cornerRadius": 20, "backgroundColor": "navy"}
    return dots(0) | {
        "layers": [dot],
        "timeline": moves,
        "duration": f"{count / 10}s",
        "fps": 1000 / count,
    }


GROWTH: dict[str, Callable[[int], Scene]] = {
    "1,000 layers": lambda times: dots(1000 * times),
    "2,000 path segments": lambda times: wave(2000 * times),
    "1,000 timeline steps": lambda times: steps(1000 * times),
    "1280x720 pixels": lambda times: dots(100) | {"scale": 2 * math.sqrt(times)},
    "1,000 frames": lambda times: dots(100) | {"duration": 20 * times},
}


def project(binary: str, scene: Path) -> None:
    """By Amdahl's law. Whatever one thread's stages do not account for counts as serial."""
    command = [binary, str(scene), "-q", "-j", "1", "--json"]
    shares = []
    for _ in range(3):
        began = time.perf_counter()
        stages = json.loads(subprocess.check_output(command))["outputs"][0]["stages"]
        parallel = stages["evaluate"] + stages["rasterize"] + stages["encode"]
        shares.append(1 - parallel / (time.perf_counter() - began))
    serial = sorted(shares)[1]
    gains = [f"{1 / (serial + (1 - serial) / cores):.1f}" for cores in (16, 64)]
    print_table(
        "Projected, for the 10,000 frames",
        ["serial share", "16 cores", "64 cores"],
        [[f"{serial:.1%}", *gains]],
    )


def run(binary: str, folder: Path) -> bool:
    paths, rows, worst = {times: folder / f"times-{times}.json" for times in (1, 10)}, [], 0.0
    for name, make in GROWTH.items():
        for times, path in paths.items():
            path.write_text(json.dumps(make(times)))
        commands = [[binary, str(path), "-q"] for path in paths.values()]
        small, large = best_of(2, [process(*command) for command in commands])
        light, heavy = map(peak_megabytes, commands)
        worst = max(worst, large / small, heavy / light)
        rows.append(
            [
                name,
                f"{small * 1000:.0f}",
                f"{large / small:.1f}",
                f"{light:.0f}",
                f"{heavy / light:.1f}",
            ]
        )
    header = ["a GIF with", "ms", "times that, at ten times", "MB", "times that"]
    print_table("Ten times the job", header, rows)
    project(binary, paths[10])
    return check("ten times the job takes at most 12 times the time and the memory", worst <= 12)
