"""Rendering every frame of some Lottie files at 512x512 on one thread, with nothing encoded."""

import os
import time
from pathlib import Path
from statistics import geometric_mean

from report import check, print_table
from timing import SPEEDUPS, Runner, best_of, drawing

SIDE = 512


def run(binary: str, folder: Path) -> bool:
    reference = os.environ.get("REFERENCE")
    if not reference:
        print("\nThe Lottie race is left out: it needs REFERENCE=folder, with files in lottie/.")
        return True
    from lottie_peers import LottieFile, Player, players

    def playing(player: Player, frames: int) -> Runner:
        def play() -> float:
            began = time.perf_counter()
            for frame in range(frames):
                player.draw(frame)
            return (time.perf_counter() - began) / frames

        return play

    # rlottie would draw on worker threads.
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    times = {}
    for path in sorted((Path(reference) / "lottie").glob("*.json")):
        file = LottieFile(path)
        ours = drawing(binary, path, "--width", str(SIDE), "--height", str(SIDE))
        peers = [playing(player, file.frames) for player in players(file, SIDE, SIDE)]
        times[path.stem] = best_of(5, [ours, *peers])
    os.sched_setaffinity(0, cores)

    means = [geometric_mean(column) for column in zip(*times.values(), strict=True)]
    SPEEDUPS["drawing Lottie files, against ThorVG or rlottie"] = min(means[1:]) / means[0]
    rows = [
        [name, *(f"{1000 * lap:.3f}" for lap in laps), f"{min(laps[1:]) / laps[0]:.2f}"]
        for name, laps in [*times.items(), ("geometric mean", means)]
    ]
    header = ["file", "ours", "ThorVG", "rlottie", "times as fast as the faster"]
    print_table("Lottie files, ms a frame", header, rows)
    return check(
        "1.5 times as fast as both, in the geometric mean", 1.5 * means[0] <= min(means[1:])
    )
