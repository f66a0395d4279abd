"""Says the same animation in a way that ThorVG and rlottie both read as the format means it.

They share four faults. Where a file meets one, they are given a restated copy, and animrender still
reads the original.
"""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Object = dict[str, Any]


def objects(value: object) -> Iterator[Object]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from objects(item)


def scale_old_colour(item: Object) -> bool:
    """Before version 4.1.9, the exporter counted colours to 255."""
    levels = item["c"]["k"] if item.get("ty") in ("fl", "st") else []
    if not levels or isinstance(levels[0], dict) or max(levels[:3]) <= 1:
        return False
    item["c"]["k"] = [level / 255 for level in levels]
    return True


def close_old_path(item: Object) -> bool:
    """Before version 4.4.18, the exporter said beside a path that it is closed, and not in it."""
    paths = [path for path in objects(item.get("ks")) if "v" in path] if "closed" in item else []
    for path in paths:
        path["c"] = item["closed"]
    return bool(paths)


def level_radius(item: Object) -> bool:
    """Their estimate of a length is exact only along an axis."""
    if item.get("ty") not in ("gf", "gs") or item["t"] != 2 or item.get("h", {}).get("k"):
        return False
    start, end = item["s"]["k"], item["e"]["k"]
    if isinstance(start[0], dict) or isinstance(end[0], dict):
        return False
    item["e"]["k"] = [start[0] + math.dist(start, end), start[1]]
    return True


def eased(keyframe: Object, lane: int, time: float) -> float:
    def coordinate(axis: str, t: float) -> float:
        first, second = keyframe["o"][axis][lane], keyframe["i"][axis][lane]
        return float(3 * (1 - t) * t * ((1 - t) * first + t * second) + t**3)

    low, high = 0.0, 1.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if coordinate("x", middle) < time else (low, middle)
    return coordinate("y", low)


def bake_easings(item: Object) -> bool:
    """Each dimension has its own easing, so a keyframe for every frame says the same."""
    keyframes = item.get("k")
    if not isinstance(keyframes, list) or not all(isinstance(k, dict) for k in keyframes):
        return False
    baked = []
    for keyframe, following in zip(keyframes, keyframes[1:], strict=False):
        handles = [keyframe.get(end, {}).get(axis) for end in "oi" for axis in "xy"]
        if all(not isinstance(h, list) or len(set(h[:2])) == 1 for h in handles):
            baked.append(keyframe)
            continue
        first, last = keyframe["t"], following["t"]
        ends = list(zip(keyframe["s"], keyframe.get("e") or following["s"], strict=True))
        times = [first, *range(math.floor(first) + 1, math.ceil(last)), last]
        values = [
            [
                a + (b - a) * eased(keyframe, lane, (time - first) / (last - first))
                for lane, (a, b) in enumerate(ends)
            ]
            for time in times
        ]
        linear = {"o": {"x": 0, "y": 0}, "i": {"x": 1, "y": 1}}
        spans = zip(times, values, values[1:], strict=False)
        baked += [linear | {"t": time, "s": start, "e": end} for time, start, end in spans]
    item["k"] = baked + keyframes[-1:]
    return len(item["k"]) > len(keyframes)


FAULTS = {
    "overflow on colours that count to 255": scale_old_colour,
    "leave old paths open": close_old_path,
    "misjudge a slanted radius": level_radius,
    "ease every dimension like the first": bake_easings,
}


def restate(path: Path, copy: Path) -> list[str]:
    """Writes the copy, and returns the faults that it steps around."""
    animation = json.loads(path.read_text())
    items = list(objects(animation))
    met = [fault for fault, mend in FAULTS.items() if sum(map(mend, items))]
    copy.write_text(json.dumps(animation))
    return met
