"""Large inputs render with no option, and their time and memory grow with their size."""

import json
import math
from collections.abc import Callable
from pathlib import Path

from report import check, print_table
from timing import Usage, measure

Keys = dict[str, object]

FADE: Keys = {"keyPath": "opacity", "from": 0.2, "to": 1, "duration": 1}
DRIFT: Keys = {"keyPath": "position.x", "by": 4, "duration": 1}
LAYER_COUNT = 100_000


def scene(layers: list[Keys], **keys: object) -> Keys:
    """It has few frames, so that one slow stage is not hidden by many quick ones."""
    return {"size": [640, 360], "duration": 1, "fps": 3, "layers": layers} | keys


def dot(index: int, **keys: object) -> Keys:
    position = [20 + index * 37 % 600, 20 + index * 91 % 320]
    return {"size": [6, 6], "position": position, "backgroundColor": "navy"} | keys


def animated_layers(count: int) -> Keys:
    return scene([dot(i, cornerRadius=2, animations=[FADE]) for i in range(count)])


def labels(count: int) -> Keys:
    look = {"type": "text", "size": [80, 12], "fontSize": 10, "backgroundColor": None}
    return scene([dot(i, string=f"Label {i}", **look) for i in range(count)])


def lottie(megabytes: int) -> Keys:
    """Each layer morphs an outline through 20 keyframes, in about 25 KB."""

    def outline(radius: float) -> Keys:
        points = [
            [round(radius * f(i * math.tau / 24), 3) for f in (math.cos, math.sin)]
            for i in range(24)
        ]
        return {"c": True, "v": points, "i": points, "o": points}

    easing = {"i": {"x": 0.7, "y": 1}, "o": {"x": 0.3, "y": 0}}
    keyframes = [{"t": t / 5, "s": [outline(3 + t / 7)]} | easing for t in range(20)]
    shapes = [{"ty": "sh", "ks": {"a": 1, "k": keyframes}}, {"ty": "fl", "c": {"k": [0, 0, 0.5]}}]
    layers = [
        {"ty": 4, "ip": 0, "op": 3, "ks": {"p": {"k": dot(i)["position"]}}, "shapes": shapes}
        for i in range(math.ceil(megabytes * 1e6 / len(json.dumps(shapes))))
    ]
    return {"v": "5.7.0", "w": 640, "h": 360, "fr": 3, "ip": 0, "op": 3, "layers": layers}


def taps(count: int) -> Keys:
    states = {
        "off": {"on": {"tap": "on"}},
        "on": {"set": {"self": {"opacity": 0.5}}, "on": {"tap": "off"}},
    }
    steps = [{"at": i / 2, "tap": "switch"} for i in range(count)]
    switch = dot(0, name="switch", states=states)
    return scene([switch], timeline=steps, duration=f"{count / 2}s", fps=100 / count)


def state_cycle(minutes: int) -> Keys:
    states = {
        "out": {"set": {"self": {"opacity": 0.2}}, "on": {"done": "in"}},
        "in": {"set": {"self": {"opacity": 1}}, "on": {"done": "out"}},
    }
    keys = {"states": states, "actions": {"opacity": {"duration": 0.25}}}
    return scene([dot(i, **keys) for i in range(20)], duration=60 * minutes, fps=0.1)


def long_path(segments: int) -> Keys:
    points = " ".join(
        f"{600 * i / segments:.4f} {60 * math.sin(i * 200 / segments):.3f}" for i in range(segments)
    )
    look = {"type": "shape", "path": "M" + points, "fillColor": None, "strokeColor": "navy"}
    return scene([{"size": [0, 0], "position": [20, 180], "animations": [DRIFT], **look}])


def nested(**effect: object) -> Callable[[int], Keys]:
    """Two dots in opposite corners give each level the same area, so that only the depth varies."""
    corners = [dot(0, position=[20, 20]), dot(0, position=[620, 340])]

    def make(depth: int) -> Keys:
        layer = dot(0, animations=[DRIFT])
        for level in range(depth):
            sublayers = [*corners, dot(level + 1), layer]
            layer = {"frame": [0, 0, 640, 360], "sublayers": sublayers, **effect}
        return scene([layer])

    return make


def backdrop_blurs(count: int) -> Keys:
    panes: list[Keys] = [{"frame": [i, i, 300, 200], "backdropBlur": 4} for i in range(count)]
    return scene([dot(1, animations=[DRIFT]), *panes])


def row(index: int, *more: Keys) -> Keys:
    icon: Keys = {"size": [20, 20], "backgroundColor": "navy"}
    label: Keys = {"type": "text", "string": f"Row {index}", "wrapped": True}
    return {"type": "stack", "axis": "horizontal", "spacing": 4, "sublayers": [icon, label, *more]}


def reflowing(layers: list[Keys]) -> Keys:
    """A bar is hidden, which moves every one of the layers."""
    bar: Keys = {"name": "bar", "size": [100, 20], "backgroundColor": "red"}
    column: Keys = {"type": "stack", "frame.origin": [0, 0], "sublayers": [bar, *layers]}
    # There is room for the widest nest, so that no size has text that wraps or overflows.
    page: Keys = {"frame": [0, 0, 10_000, 360], "sublayers": [column]}
    return scene([page], timeline=[{"at": 0.2, "hide": "bar", "timing": "bouncy"}])


def list_of_rows(count: int) -> Keys:
    return reflowing([row(i) for i in range(count)])


def nested_stacks(depth: int) -> Keys:
    """A hundred nests, whose axes take turns."""
    nest = row(0)
    for level in range(1, depth):
        nest = row(level, nest) | {"axis": ["horizontal", "vertical"][level % 2]}
    return reflowing([nest] * 100)


INPUTS: dict[str, tuple[Callable[[int], Keys], int]] = {
    "100,000 animated layers": (animated_layers, LAYER_COUNT),
    "20,000 labels": (labels, 20_000),
    "a list of 10,000 rows that reflows": (list_of_rows, 10_000),
    "100 stacks, each nested 50 deep, that reflow": (nested_stacks, 50),
    "a 50 MB Lottie file": (lottie, 50),
    "10,000 taps": (taps, 10_000),
    "20 layers in a state cycle for ten minutes": (state_cycle, 10),
    "a path of a million segments": (long_path, 1_000_000),
    "50 nested shadows": (nested(shadowOpacity=0.5), 50),
    "50 nested blurs": (nested(blur=2), 50),
    "50 overlapping backdrop blurs": (backdrop_blurs, 50),
}


def run(binary: str, folder: Path) -> bool:
    path = folder / "large.json"

    def use(keys: Keys, *command: str) -> Usage:
        path.write_text(json.dumps(keys))
        return measure([binary, *command, str(path)])

    rows, results, worst = [], {}, 0.0
    for name, (make, size) in INPUTS.items():
        small, large = use(make(size // 10)), use(make(size))
        if small.status != 0 or large.status != 0:
            print(f"{name}: {(large.errors or small.errors)[:300]}")
            rows.append([name, "failed", "", "", ""])
            continue
        results[name] = large
        slower, larger = large.seconds / small.seconds, large.megabytes / small.megabytes
        worst = max(worst, slower, larger)
        figures = [f"{large.seconds:.2f}", f"{slower:.1f}", f"{large.megabytes:.0f}"]
        rows.append([name, *figures, f"{larger:.1f}"])
    header = ["a GIF of", "s", "times that of a tenth", "MB", "times that of a tenth"]
    print_table("Large inputs", header, rows)

    reading = use(animated_layers(LAYER_COUNT), "validate")
    each = f"{reading.seconds / LAYER_COUNT * 1e6:.1f}" if reading.status == 0 else "failed"
    print_table("Reading", ["what", "µs"], [["one animated layer, of 100,000", each]])

    long = results.get("a path of a million segments")
    return all(
        [
            check("every large input renders with no option", len(results) == len(INPUTS)),
            check("ten times the input takes at most 12 times the time and memory", worst <= 12),
            check(
                "a million segments take under 600 MB", long is not None and long.megabytes < 600
            ),
        ]
    )
