"""Charts, drawn by animrender."""

import json
import math
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

Point = tuple[float, float]
COLORS = ["systemBlue", "systemOrange", "systemGreen", "systemPurple"]
LEFT, TOP, WIDTH, HEIGHT = 50, 40, 560, 260


def label(text: str, frame: list[float], alignment: str, color: str = "secondaryLabel") -> object:
    look = {"fontSize": 12, "alignmentMode": alignment, "foregroundColor": color}
    return {"type": "text", "string": text, "frame": frame} | look


def line(points: Sequence[Point], color: str, width: float) -> object:
    path = "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points)
    look = {"fillColor": None, "strokeColor": color, "lineWidth": width, "lineJoin": "round"}
    return {"type": "shape", "path": path} | look


def draw_curves(
    binary: str, curves: Mapping[str, Sequence[Point]], titles: tuple[str, str], file: Path
) -> None:
    """The x axis is marked in fives, and the y axis in fifths from 0."""
    xs, ys = zip(*(point for points in curves.values() for point in points), strict=True)
    low, high = 5 * math.floor(min(xs) / 5), 5 * math.ceil(max(xs) / 5)
    fifths = math.ceil(5 * max(ys))

    def place(x: float, y: float) -> Point:
        return LEFT + WIDTH * (x - low) / (high - low), TOP + HEIGHT * (1 - 5 * y / fifths)

    layers = [
        label(titles[0], [LEFT, TOP + HEIGHT + 26, WIDTH, 16], "center"),
        label(titles[1], [12, 12, WIDTH, 16], "left"),
    ]
    for y in (step / 5 for step in range(fifths + 1)):
        layers.append(line([place(low, y), place(high, y)], "systemGray5", 1))
        layers.append(label(f"{y:.1f}", [0, place(low, y)[1] - 8, LEFT - 8, 16], "right"))
    for x in range(low, high + 1, 5):
        layers.append(label(str(x), [place(x, 0)[0] - 20, TOP + HEIGHT + 6, 40, 16], "center"))
    for index, (name, points) in enumerate(curves.items()):
        places, color = [place(*point) for point in points], COLORS[index]
        layers.append(line(places, color, 2))
        dot = {"size": [6, 6], "cornerRadius": 3, "backgroundColor": color}
        layers += [dot | {"position": spot} for spot in places]
        row = TOP + HEIGHT - 18 * (len(curves) - index) - 8
        layers.append(label(name, [LEFT, row, WIDTH - 8, 16], "right", color))
    render(binary, layers, (LEFT + WIDTH + 24, TOP + HEIGHT + 52), file)


def draw_ratios(binary: str, ratios: Mapping[str, float], title: str, file: Path) -> None:
    """Bars from 1, on a logarithmic axis."""
    origin, decade, pitch = 350, 120, 26
    bottom = TOP + pitch * len(ratios)

    def place(ratio: float) -> float:
        return origin + decade * math.log10(ratio)

    layers = [label(title, [12, 12, WIDTH, 16], "left")]
    for mark in (1, 3, 10, 30, 100):
        layers.append(line([(place(mark), TOP), (place(mark), bottom)], "systemGray5", 1))
        layers.append(label(str(mark), [place(mark) - 20, bottom + 6, 40, 16], "center"))
    for index, (name, ratio) in enumerate(ratios.items()):
        (start, end), y = sorted([origin, place(ratio)]), TOP + pitch * index + 5
        layers += [
            label(name, [0, y, origin - 30, 16], "right", "label"),
            {"frame": [start, y, end - start, 16], "backgroundColor": COLORS[ratio < 1]},
            label(f"{ratio:.2g}" if ratio < 10 else f"{ratio:.0f}", [end + 6, y, 40, 16], "left"),
        ]
    render(binary, layers, (LEFT + WIDTH + 24, bottom + 32), file)


def render(binary: str, layers: Sequence[object], size: tuple[int, int], file: Path) -> None:
    scene = {"size": size, "layers": layers}
    subprocess.run([binary, "-", "-q", "-o", file], input=json.dumps(scene).encode(), check=True)
    print(f"\nThe chart is {file}.")
