"""Compares the retro progress bar with a recording of the same control on an iPhone.

Usage: iphone_recording.py ANIMRENDER RECORDING FOLDER. Some pairs of frames are saved in the
folder, ours above the recording's.
"""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageSequence

from pictures import Picture, decibels, mean_squared_error
from report import check, print_table

SCENE = Path(__file__).parent.parent / "scenes" / "retro-progress-bar.json"
WIDTH, HEIGHT = 800, 91
FPS = 60
"""The recording holds the screen's frames, though its delays play them at 50 a second."""
SCALE, BAR_MIDDLE, LEAD, STEP_TIMES = 2.059, (401.1, 47.5), 0.245, (0.0, 3.14, 6.28)
"""Its zoom, crop and first time, and when the app's timers fired, are unknown and were fitted."""
BAR = (slice(35, 60), slice(35, 768))
FILL_ROW = 51
LOWEST_PSNR, LARGEST_GAP = 28, 2.0


def our_frames(binary: str, count: int, background: list[float]) -> NDArray[np.uint8]:
    scene = json.loads(SCENE.read_text())
    bar, label = scene["layers"]
    bar |= {"position": [x / SCALE for x in BAR_MIDDLE], "backgroundColor": background}
    label["string"] = ""
    for step, time in zip(scene["timeline"], STEP_TIMES, strict=False):
        step["at"] = time
    scene |= {"size": [WIDTH / SCALE, HEIGHT / SCALE], "scale": SCALE, "background": background}
    scene |= {"fps": FPS, "start": LEAD, "duration": count / FPS}
    command = [binary, "-", "-q", "-o", "-", "--format", "rgba"]
    raw = subprocess.check_output(command, input=json.dumps(scene).encode())
    return np.frombuffer(raw, np.uint8).reshape(count, HEIGHT, WIDTH, 4)[..., :3]


def fill_end(frame: Picture) -> float:
    """In points, from how blue one row is."""
    row = frame[FILL_ROW].astype(np.float32)
    return float(np.clip((row[:, 2] - row[:, 0]) / 120, 0, 1).sum()) / SCALE


def undithered(frame: Picture) -> Picture:
    return np.asarray(Image.fromarray(frame).filter(ImageFilter.GaussianBlur(1)))[BAR]


def main() -> int:
    binary, recording, folder = sys.argv[1], sys.argv[2], Path(sys.argv[3])
    theirs = [np.asarray(f.convert("RGB")) for f in ImageSequence.Iterator(Image.open(recording))]
    ours = our_frames(binary, len(theirs), [float(level) / 255 for level in theirs[0][0, 0]])
    pairs = list(zip(ours, theirs, strict=True))
    gaps = [abs(fill_end(a) - fill_end(b)) for a, b in pairs]
    errors = [mean_squared_error(undithered(a), undithered(b)) for a, b in pairs]
    strips = [frame[BAR] for index in (20, 45, 120, 210, 300, 330, 400) for frame in pairs[index]]
    Image.fromarray(np.vstack(strips)).save(folder / "retro-progress-bar.png")

    psnr = decibels(float(np.mean(errors)))
    rows = [
        ["PSNR over the bar, dB", f"{psnr:.1f}", f"{decibels(max(errors)):.1f}"],
        ["gap between the ends of the fill, points", f"{np.mean(gaps):.2f}", f"{max(gaps):.2f}"],
    ]
    print_table(f"Against {len(pairs)} frames from an iPhone", ["measure", "mean", "worst"], rows)
    claim = f"{LOWEST_PSNR} dB, and the fill within {LARGEST_GAP} points in every frame"
    return 0 if check(claim, psnr >= LOWEST_PSNR and max(gaps) <= LARGEST_GAP) else 1


if __name__ == "__main__":
    sys.exit(main())
