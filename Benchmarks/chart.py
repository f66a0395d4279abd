"""A line chart, drawn by animrender."""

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
    scene = {"size": [LEFT + WIDTH + 24, TOP + HEIGHT + 52], "layers": layers}
    subprocess.run([binary, "-", "-q", "-o", file], input=json.dumps(scene).encode(), check=True)
