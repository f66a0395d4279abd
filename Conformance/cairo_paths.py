"""Compares random fills, strokes and dashes with Cairo, drawn 8 times larger and averaged down.

Usage: cairo_paths.py ANIMRENDER FOLDER. The worst case of each kind is saved in the folder as
ours, Cairo's and their difference times four.
"""

import random
import statistics
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from cairo_peer import CAPS, JOINS, CairoPeer
from pictures import Picture, decibels, mean_squared_error, render_still
from random_figures import Figure, Stroke, point_near

SIDE = 128
ENLARGEMENT = 8
CASES = 100
LOWEST_MEDIAN = 45


def random_figure(rng: random.Random, kind: str) -> Figure:
    """Black on white, the harshest contrast. It may leave the canvas and cross itself."""
    center, reach = (SIDE / 2, SIDE / 2), SIDE * 0.55
    segments = [
        [point_near(rng, center, reach) for _ in range(rng.choice([1, 3, 3]))]
        for _ in range(rng.randint(2, 5))
    ]
    stroke = None
    if kind != "fills":
        dashes = tuple(
            rng.uniform(2, 20) for _ in range(rng.randint(1, 4) if kind == "dashes" else 0)
        )
        cap, join = rng.choice(list(CAPS)), rng.choice(list(JOINS))
        stroke = Stroke(rng.uniform(0.5, 12), cap, join, dashes, rng.uniform(0, 30))
    start, closed = point_near(rng, center, reach), rng.random() < 0.5
    return Figure(start, segments, closed, (0, 0, 0, 255), stroke, even_odd=rng.random() < 0.5)


def reference(figure: Figure) -> Picture:
    peer = CairoPeer([figure], SIDE, SIDE, scale=ENLARGEMENT)
    peer.draw(0)
    blocks = peer.picture().reshape(SIDE, ENLARGEMENT, SIDE, ENLARGEMENT, 3)
    return np.asarray(np.rint(blocks.mean(axis=(1, 3))), np.uint8)


def compare(binary: str, kind: str, folder: Path) -> bool:
    rng = random.Random(kind)
    results = []
    for _ in range(CASES):
        figure = random_figure(rng, kind)
        ours = render_still(binary, {"size": [SIDE, SIDE], "layers": [figure.layer()]}, SIDE, SIDE)
        theirs = reference(figure)
        results.append((decibels(mean_squared_error(ours, theirs)), ours, theirs))

    worst, ours, theirs = min(results, key=lambda result: result[0])
    difference = np.clip(255 - 4 * np.abs(ours.astype(int) - theirs), 0, 255).astype(np.uint8)
    Image.fromarray(np.hstack([ours, theirs, difference])).save(folder / f"worst-{kind}.png")
    median = statistics.median(result[0] for result in results)
    verdict = "ok" if median >= LOWEST_MEDIAN else f"UNDER {LOWEST_MEDIAN} dB"
    print(f"{CASES} {kind:8} median {median:.1f} dB, worst {worst:.1f} dB  {verdict}")
    return median >= LOWEST_MEDIAN


def main() -> int:
    binary, folder = sys.argv[1], Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    passed = [compare(binary, kind, folder) for kind in ["fills", "strokes", "dashes"]]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
