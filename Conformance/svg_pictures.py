"""Compares our pictures of SVG files with the right ones.

Usage: svg_pictures.py ANIMRENDER FOLDER suite|icons CORPUS... In resvg's test suite, each file has
its picture beside it. Icons are drawn by `resvg`, which must be on the path. Each case that does
not match is saved in the folder: ours, the right one, and the pixels that are off.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from pictures import Picture
from report import check, print_table

MOST_LEVELS_OFF, MOST_PIXELS_OFF = 64, 0.002
SUITE_WIDTH, ICON_WIDTH = 500, 256
ICONS_OF_A_THEME = 2000
LEAST_SHARES = {"suite": 0.92, "icons": 0.98}


@dataclass
class Result:
    path: Path
    share_off: float
    message: str
    """The first warning or error."""

    @property
    def matches(self) -> bool:
        return self.share_off < MOST_PIXELS_OFF


def premultiplied(png: bytes) -> Picture:
    """The colour of a pixel that is nearly clear then hardly counts."""
    return np.asarray(Image.open(BytesIO(png)).convert("RGBA").convert("RGBa"))


def right_picture(path: Path, kind: str) -> Picture | None:
    """None if resvg refuses the file."""
    if kind == "suite":
        return premultiplied(path.with_suffix(".png").read_bytes())
    command = ["resvg", "--quiet", "--width", str(ICON_WIDTH), str(path), "-c"]
    result = subprocess.run(command, capture_output=True, check=False)
    return premultiplied(result.stdout) if result.returncode == 0 else None


def judge(binary: str, path: Path, kind: str, folder: Path) -> Result | None:
    if (right := right_picture(path, kind)) is None:
        return None
    width = SUITE_WIDTH if kind == "suite" else ICON_WIDTH
    options = ["--width", str(width), "--background", "clear", "--format", "png", "-o", "-"]
    run = subprocess.run([binary, str(path), "-q", *options], capture_output=True, check=False)
    message = run.stderr.decode().partition("\n")[0].removeprefix(str(path))
    if run.returncode != 0:
        return Result(path, 1, message)
    ours = premultiplied(run.stdout)
    # A height that is not whole may be rounded either way.
    if abs(len(ours) - len(right)) > 1:
        return Result(path, 1, f"{len(ours)} rows, and not {len(right)}")
    ours, right = ours[: len(right)], right[: len(ours)]
    is_off = np.abs(ours.astype(np.int16) - right).max(axis=2) > MOST_LEVELS_OFF
    result = Result(path, float(is_off.mean()), message)
    if not result.matches:
        over_grey = [p[..., :3] + (255 - p[..., 3:]) // 4 * 3 for p in (ours, right)]
        marks = np.where(is_off[..., None], 0, np.full_like(over_grey[0], 255))
        name = "-".join(["svg", *path.parts[-4:-1], path.stem])
        Image.fromarray(np.hstack([*over_grey, marks])).save(folder / f"{name}.png")
    return result


def cases(corpus: Path, kind: str) -> list[Path]:
    """Of a large icon theme, they are an even sample."""
    paths = sorted(path for path in corpus.rglob("*.svg") if not path.is_symlink())
    return paths if kind == "suite" else paths[:: max(1, len(paths) // ICONS_OF_A_THEME)]


def main() -> int:
    binary, folder, kind = sys.argv[1], Path(sys.argv[2]), sys.argv[3]
    folder.mkdir(parents=True, exist_ok=True)
    paths = [path for corpus in sys.argv[4:] for path in cases(Path(corpus), kind)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = [r for r in pool.map(lambda path: judge(binary, path, kind, folder), paths) if r]
    misses = [result for result in results if not result.matches]
    rows = [["/".join(m.path.parts[-4:]), f"{m.share_off:.1%}", m.message] for m in misses]
    print_table("SVG files that do not match", ["file", "pixels off", "message"], rows)
    matched, least = len(results) - len(misses), LEAST_SHARES[kind]
    claim = f"{matched} of {len(results)} files match, and {least:.0%} must"
    return 0 if check(claim, bool(results) and matched >= least * len(results)) else 1


if __name__ == "__main__":
    sys.exit(main())
