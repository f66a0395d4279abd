"""Compares Lottie files of one feature each with After Effects' own pictures of them.

Usage: after_effects.py ANIMRENDER FOLDER SUITE, where SUITE has name.json and, for its frame NN,
name-NN.png. The worst frame of each file that falls short is saved in the folder.
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

from lottie_peers import LottieFile
from lottie_pictures import our_picture
from pictures import Picture, decibels, mean_squared_error, save_comparison
from report import check, print_table

LOWEST_PSNR, LEAST_SHARE = 35, 78 / 80


def on_white(path: Path) -> Picture:
    picture = Image.open(path).convert("RGBA")
    white = Image.new("RGBA", picture.size, "white")
    return np.asarray(Image.alpha_composite(white, picture).convert("RGB"))


def worst_frame(binary: str, path: Path, folder: Path) -> float:
    file = LottieFile(path)
    pairs = [
        (
            our_picture(binary, file, int(picture.stem[-2:]), file.width, file.height),
            on_white(picture),
        )
        for picture in path.parent.glob(f"{path.stem}-[0-9][0-9].png")
    ]
    worst = max(pairs, key=lambda pair: mean_squared_error(*pair))
    psnr = decibels(mean_squared_error(*worst))
    if psnr < LOWEST_PSNR:
        save_comparison(*worst, folder / f"after-effects-{path.stem}.png")
    return psnr


def main() -> int:
    binary, folder, suite = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    scores = sorted((worst_frame(binary, path, folder), path) for path in suite.glob("*/*.json"))
    rows = [[str(path.relative_to(suite)), f"{psnr:.1f}"] for psnr, path in scores[:10]]
    print_table("The ten files that are least like After Effects' pictures", ["file", "dB"], rows)
    count = sum(psnr >= LOWEST_PSNR for psnr, _ in scores)
    claim = f"{count} of {len(scores)} files at {LOWEST_PSNR} dB or better in every picture"
    return 0 if check(claim, count >= round(LEAST_SHARE * len(scores)) > 0) else 1


if __name__ == "__main__":
    sys.exit(main())
