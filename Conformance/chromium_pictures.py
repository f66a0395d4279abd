"""Compares scenes with the same pictures written in CSS and SVG, and drawn by Chromium.

Usage: chromium_pictures.py ANIMRENDER FOLDER. The worst time of each case is saved in the folder as
ours, Chromium's and their difference times four.
"""

import io
import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from chromium_cases import LAYER_CASES, Case
from chromium_content_cases import CONTENT_CASES
from chromium_peer import FLAGS
from pictures import Picture, decibels, mean_squared_error, render_still
from report import check, print_table

WIDTH, HEIGHT, SCALE = 240, 160, 2
EDGE_BEND = 8
"""A second difference, in levels, that no gradient or blur here reaches."""
NOISE_DECIBELS, NOISE_LEVELS = 40, 4
"""A case that differs by more than this needs an explanation."""

CHROMIUM_FLAGS = [*FLAGS, f"--force-device-scale-factor={SCALE}"]
PAGE_START = """<!doctype html><meta charset="utf-8"><style>
html { overflow: hidden; background: white; font: 17px Inter }
body { margin: 0 }
div, img, svg { position: absolute; box-sizing: border-box }
svg { width: 100vw; height: 100vh }
* { animation: 1s linear both; animation-play-state: paused !important }
</style><body>"""
SEEK = """async seconds => {
  for (const animation of document.getAnimations()) animation.currentTime = 1000 * seconds;
  await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""
"""The compositor has the new time only after a frame."""


@dataclass(frozen=True)
class Sample:
    time: float
    ours: Picture
    theirs: Picture

    def psnr(self) -> float:
        return decibels(mean_squared_error(self.ours, self.theirs))

    def errors(self) -> NDArray[np.int16]:
        return np.asarray(np.abs(self.ours.astype(np.int16) - self.theirs))

    def error_away_from_edges(self) -> int:
        """Only Chromium's edges are excused, so one that we add or misplace counts."""
        return int(self.errors()[~near_edges(self.theirs)].max())

    def save(self, file: Path) -> None:
        difference = np.clip(255 - 4 * self.errors(), 0, 255).astype(np.uint8)
        Image.fromarray(np.hstack([self.ours, self.theirs, difference])).save(file)


def near_edges(picture: Picture) -> NDArray[np.bool_]:
    """The pixels at which the colour bends sharply, and their neighbours."""
    padded = np.pad(picture.astype(np.int16), ((2, 2), (2, 2), (0, 0)), mode="edge")
    across, down = np.diff(padded[1:-1], 2, axis=1), np.diff(padded[:, 1:-1], 2, axis=0)
    edges = np.maximum(np.abs(across), np.abs(down)).max(axis=2) > EDGE_BEND
    return np.asarray(sliding_window_view(edges, (3, 3)).any(axis=(2, 3)))


def our_picture(binary: str, case: Case, time: float) -> Picture:
    root = {"timeOffset": time, "sublayers": [json.loads(layer) for layer in case.layers]}
    scene = {"size": [WIDTH, HEIGHT], "scale": SCALE, "duration": 1, "layers": [root]}
    return render_still(binary, scene, WIDTH * SCALE, HEIGHT * SCALE)


def chromium_picture(page: Page, time: float) -> Picture:
    page.evaluate(SEEK, time)
    return np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))


def compare(binary: str, page: Page, case: Case, folder: Path) -> tuple[list[str], bool]:
    """The case's row of the table, and whether it passes."""
    page.set_content(PAGE_START + "".join(case.page))
    samples = [
        Sample(t, our_picture(binary, case, t), chromium_picture(page, t)) for t in case.times
    ]
    worst = min(samples, key=Sample.psnr)
    worst.save(folder / f"web-{case.name}.png")
    psnr, error = worst.psnr(), max(sample.error_away_from_edges() for sample in samples)

    if psnr < case.lowest_psnr or error > case.largest_error:
        verdict = "PAST ITS LIMIT"
    elif not case.explanation and (psnr < NOISE_DECIBELS or error > NOISE_LEVELS):
        verdict = "UNEXPLAINED"
    else:
        verdict = "ok"
    figures = [f"{psnr:.1f} ({case.lowest_psnr})", f"{error} ({case.largest_error})"]
    return [case.name, f"{worst.time:g}", *figures, verdict, case.explanation], verdict == "ok"


def main() -> int:
    binary, folder = sys.argv[1], Path(sys.argv[2])
    chromium = shutil.which("chromium")
    if chromium is None:
        sys.exit("This comparison needs the package chromium.")
    folder.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        page = browser.new_page(
            viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=SCALE, offline=True
        )
        results = [compare(binary, page, case, folder) for case in LAYER_CASES + CONTENT_CASES]
        title = f"Against Chromium {browser.version}"
        browser.close()

    figures = ["worst PSNR, dB (limit)", "largest error off edges, of 255 (limit)"]
    header = ["case", "worst time", *figures, "verdict", "explanation"]
    print_table(title, header, [row for row, _ in results])
    passed = all(passes for _, passes in results)
    return (
        0 if check("every case is within its limits, and explained if above noise", passed) else 1
    )


if __name__ == "__main__":
    sys.exit(main())
