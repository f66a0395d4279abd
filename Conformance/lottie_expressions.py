"""Compares Lottie files that have expressions or effects with lottie-web's pictures of them.

Usage: lottie_expressions.py ANIMRENDER FOLDER [CORPUS]. Without a corpus, the files are our own
small ones. The worst frame of each is saved in the folder: ours, lottie-web's, and the difference.
"""

import sys
from pathlib import Path

from playwright.sync_api import Page

from chromium_peer import browser_page
from lottie_expression_cases import CASES
from lottie_peers import LottieFile
from lottie_pictures import SIDE, TIMES, files, our_picture
from lottie_web import LottieWebPlayer
from pictures import decibels, mean_squared_error, save_comparison
from report import check, print_table

LOWEST_PSNR = 35
# Of a corpus. No other player can match the files that use wiggle, which is random.
LEAST_SHARE = 11 / 13


def compare(binary: str, page: Page, path: Path, folder: Path) -> tuple[float, float]:
    """The PSNR over all the times, and that of the worst."""
    file = LottieFile(path)
    width, height = file.size_within(SIDE)
    peer = LottieWebPlayer(page, path, width, height)
    pairs = []
    for frame in (int(file.frames * (index + 0.5) / TIMES) for index in range(TIMES)):
        peer.draw(frame)
        pairs.append((our_picture(binary, file, frame, width, height), peer.picture()))
    errors = [mean_squared_error(*pair) for pair in pairs]
    save_comparison(*pairs[errors.index(max(errors))], folder / f"lottie-web-{path.stem}.png")
    return decibels(sum(errors) / len(errors)), decibels(max(errors))


def main() -> int:
    binary, folder = sys.argv[1], Path(sys.argv[2])
    paths = files(folder, CASES)
    with browser_page() as page:
        scores = {path.stem: compare(binary, page, path, folder) for path in paths}
    rows = [[name, *(f"{score:.1f}" for score in pair)] for name, pair in scores.items()]
    print_table("Lottie files against lottie-web, in dB", ["file", "all", "worst frame"], rows)
    count = sum(psnr >= LOWEST_PSNR for psnr, _ in scores.values())
    needed = round(LEAST_SHARE * len(paths)) if sys.argv[3:] else len(paths)
    claim = f"{count} of {len(paths)} files at {LOWEST_PSNR} dB or better; {needed} must be"
    return 0 if check(claim, count >= needed) else 1


if __name__ == "__main__":
    sys.exit(main())
