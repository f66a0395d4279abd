"""Random artwork that animrender and its peers can all draw."""

import math
import random
from dataclasses import dataclass

Point = tuple[float, float]
Color = tuple[int, int, int, int]


@dataclass(frozen=True)
class Stroke:
    width: float
    cap: str = "round"
    join: str = "round"
    dashes: tuple[float, ...] = ()
    phase: float = 0


@dataclass(frozen=True)
class Gradient:
    """From a figure's colour at the left of a rounded rectangle to another at its right."""

    left: float
    top: float
    width: float
    height: float
    radius: float
    end_color: Color

    @property
    def axis(self) -> tuple[float, float, float, float]:
        return self.left, self.top, self.left + self.width, self.top


@dataclass(frozen=True)
class Figure:
    """One subpath, filled or else stroked."""

    start: Point
    segments: list[list[Point]]
    """One point makes a line, and three a cubic."""
    closed: bool
    color: Color
    stroke: Stroke | None = None
    even_odd: bool = False
    gradient: Gradient | None = None

    def layer(self) -> dict[str, object]:
        """The figure as a shape or a gradient layer."""
        if box := self.gradient:
            return {
                "type": "gradient",
                "frame": [box.left, box.top, box.width, box.height],
                "cornerRadius": box.radius,
                "colors": ["#" + bytes(color).hex() for color in (self.color, box.end_color)],
                "startPoint": [0, 0],
                "endPoint": [1, 0],
            }
        commands = [f"M{self.start[0]} {self.start[1]}"]
        for points in self.segments:
            numbers = " ".join(f"{x} {y}" for x, y in points)
            commands.append(("L" if len(points) == 1 else "C") + numbers)
        layer: dict[str, object] = {"type": "shape", "path": " ".join(commands) + "Z" * self.closed}
        color = "#" + bytes(self.color).hex()
        if self.stroke is None:
            return layer | {
                "fillColor": color,
                "fillRule": "evenOdd" if self.even_odd else "nonZero",
            }
        return layer | {
            "fillColor": None,
            "strokeColor": color,
            "lineWidth": self.stroke.width,
            "lineCap": self.stroke.cap,
            "lineJoin": self.stroke.join,
            "lineDashPattern": self.stroke.dashes,
            "lineDashPhase": self.stroke.phase,
        }


def point_near(rng: random.Random, center: Point, reach: float) -> Point:
    return center[0] + rng.uniform(-reach, reach), center[1] + rng.uniform(-reach, reach)


def busy_figures(width: int, height: int) -> list[Figure]:
    """1,000 translucent fills of four cubics, 300 round strokes of two, 50 rounded gradients."""
    rng = random.Random(1)

    def place() -> Point:
        return rng.uniform(0, width), rng.uniform(0, height)

    def color(alpha: int) -> Color:
        return rng.randrange(256), rng.randrange(256), rng.randrange(256), alpha

    figures = []
    for _ in range(1000):
        x, y = place()
        ring = []
        for step in range(12):
            radius, angle = rng.uniform(30, 75), step * math.tau / 12
            ring.append((x + radius * math.cos(angle), y + radius * math.sin(angle)))
        curves = [[ring[i + 1], ring[i + 2], ring[(i + 3) % 12]] for i in range(0, 12, 3)]
        figures.append(Figure(ring[0], curves, True, color(rng.randrange(64, 224))))
    for _ in range(300):
        center = place()
        points = [point_near(rng, center, 100) for _ in range(7)]
        stroke = Stroke(rng.uniform(2, 8))
        figures.append(Figure(points[0], [points[1:4], points[4:]], False, color(255), stroke))
    for _ in range(50):
        (x, y), across, down = place(), rng.uniform(50, 150), rng.uniform(30, 100)
        start, curves = rounded_rectangle((x, y), across, down, 16)
        gradient = Gradient(x - across, y - down, 2 * across, 2 * down, 16, color(255))
        figures.append(Figure(start, curves, True, color(255), gradient=gradient))
    return figures


def rounded_rectangle(
    center: Point, half_width: float, half_height: float, radius: float
) -> tuple[Point, list[list[Point]]]:
    segments: list[list[Point]] = []
    for right, down, dx, dy in [(1, -1, 1, 0), (1, 1, 0, 1), (-1, 1, -1, 0), (-1, -1, 0, -1)]:
        x, y = center[0] + right * half_width, center[1] + down * half_height
        near = radius * 0.4477
        segments.append([(x - dx * radius, y - dy * radius)])
        segments.append(
            [
                (x - dx * near, y - dy * near),
                (x - dy * near, y + dx * near),
                (x - dy * radius, y + dx * radius),
            ]
        )
    return segments[-1][-1], segments
