"""Compares Lottie files with ThorVG's and rlottie's pictures of them, at ten times each.

Usage: lottie_pictures.py ANIMRENDER FOLDER [CORPUS]. Without a corpus, the files are our own
small ones. The worst frame of each is saved in the folder: ours, ThorVG's, rlottie's, and four
times the difference from the closer.
"""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from lottie_cases import CASES, Object, animation
from lottie_peers import LottieFile, players
from lottie_restated import restate
from pictures import Picture, decibels, mean_squared_error
from report import check, print_table

SIDE, TIMES, LOWEST_PSNR = 512, 10, 38


def our_picture(binary: str, file: LottieFile, frame: int, width: int, height: int) -> Picture:
    options = ["--width", str(width), "--time", repr(frame / file.rate), "--format", "rgba"]
    options += ["--background", "white"]
    raw = subprocess.check_output([binary, str(file.path), "-q", "-o", "-", *options])
    return np.frombuffer(raw, np.uint8).reshape(height, width, 4)[..., :3]


def compare(binary: str, file: LottieFile, theirs: LottieFile, saved: Path) -> list[float]:
    """The PSNR against each peer, between the two, and of the worst frame against the closer."""
    width, height = file.size_within(SIDE)
    peers = players(theirs, width, height)
    pictures = []
    for frame in (int(file.frames * (index + 0.5) / TIMES) for index in range(TIMES)):
        for peer in peers:
            peer.draw(frame)
        ours = our_picture(binary, file, frame, width, height)
        pictures.append([ours, *(peer.picture() for peer in peers)])

    pairs = [(0, 1), (0, 2), (1, 2)]
    errors = np.array([[mean_squared_error(row[a], row[b]) for row in pictures] for a, b in pairs])
    closer = int(errors[:2].mean(axis=1).argmin())
    worst = int(errors[closer].argmax())
    difference = np.abs(pictures[worst][0].astype(np.int16) - pictures[worst][closer + 1])
    strip = [*pictures[worst], np.clip(255 - 4 * difference, 0, 255).astype(np.uint8)]
    Image.fromarray(np.hstack(strip)).save(saved)
    return [decibels(float(error)) for error in [*errors.mean(axis=1), errors[closer][worst]]]


def judge(binary: str, path: Path, folder: Path) -> tuple[list[str], float]:
    """The file's row of the table, and its PSNR against the closer peer."""
    file, saved = LottieFile(path), folder / f"lottie-{path.stem}.png"
    scores, remark = compare(binary, file, file, saved), ""
    if max(scores[:2]) < LOWEST_PSNR:
        copy = folder / f"restated-{path.name}"
        if faults := restate(path, copy):
            remark = f"{max(scores[:2]):.1f} as it is, because both {'; '.join(faults)}"
            scores = compare(binary, file, LottieFile(copy), saved)
    return [path.stem, *(f"{score:.1f}" for score in scores), remark], max(scores[:2])


def files(folder: Path, cases: dict[str, list[Object]]) -> list[Path]:
    """Those of the corpus that the command line names, or else the cases, written to the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    if sys.argv[3:]:
        return sorted(Path(sys.argv[3]).glob("*.json"))
    for name, layers in cases.items():
        (folder / f"{name}.json").write_text(json.dumps(animation(layers)))
    return [folder / f"{name}.json" for name in cases]


def main() -> int:
    binary, folder = sys.argv[1], Path(sys.argv[2])
    paths = files(folder, CASES)
    results = [judge(binary, path, folder) for path in paths]
    header = ["file", "ThorVG", "rlottie", "between them", "worst frame", "restated for them"]
    print_table("Lottie files against two players, in dB", header, [row for row, _ in results])
    lowest = min(psnr for _, psnr in results)
    claim = f"every file at {LOWEST_PSNR} dB or better against the closer, restated where marked"
    return 0 if check(claim, lowest >= LOWEST_PSNR) else 1


if __name__ == "__main__":
    sys.exit(main())
