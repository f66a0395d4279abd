"""Recordings, photos and SVG files: their time beside a peer's, and their memory."""

import json
import random
import subprocess
from pathlib import Path

from frames import FFMPEG
from report import check, print_table
from timing import best_of, measure, process

PHOTO_COUNT, SHAPE_COUNT = 100, 100_000


def ffmpeg(*words: object) -> None:
    subprocess.run([*FFMPEG, "-v", "error", *map(str, words)], check=True)


def recording(folder: Path, seconds: int) -> Path:
    """640x360 at 30 frames a second, in H.264. Everything in it moves."""
    piece, whole = folder / "piece.mp4", folder / f"{seconds}.mp4"
    ffmpeg("-f", "lavfi", "-i", "testsrc2=s=640x360:r=30:d=10", "-pix_fmt", "yuv420p", piece)
    ffmpeg("-stream_loop", seconds // 10 - 1, "-i", piece, "-c", "copy", whole)
    return whole


def collage(folder: Path) -> Path:
    """Each photo has 12 million pixels and a file of its own."""
    photo = folder / "photo.jpg"
    noisy = "testsrc2=s=4000x3000,noise=alls=12"
    ffmpeg("-f", "lavfi", "-i", noisy, "-frames:v", 1, "-q:v", 4, photo)
    layers = []
    for index in range(PHOTO_COUNT):
        (folder / f"{index}.jpg").write_bytes(photo.read_bytes())
        frame = [index % 10 * 200, index // 10 * 150, 200, 150]
        layers.append({"type": "image", "contents": f"{index}.jpg", "frame": frame})
    scene = folder / "collage.json"
    scene.write_text(json.dumps({"size": [2000, 1500], "layers": layers}))
    return scene


def drawing(folder: Path, count: int) -> Path:
    """Small translucent curves, each with a class of its own, as some design tools write them."""
    pick = random.Random(1).randrange
    rules = "".join(f".c{i}{{fill:#{pick(1 << 24):06x};opacity:.7}}" for i in range(count))
    paths = "".join(
        f'<path class="c{i}" d="M{pick(1000)} {pick(1000)}c9-9 20 0 9 9s-20 9-9-9z"/>'
        for i in range(count)
    )
    path = folder / f"{count}.svg"
    root = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 1000">'
    path.write_text(f"{root}<style>{rules}</style>{paths}</svg>")
    return path


def run(binary: str, folder: Path) -> bool:
    gif, png = folder / "media.gif", folder / "media.png"
    small = ["--width", "320", "--fps", "10", "-o", str(gif)]
    minute, long = recording(folder, 60), recording(folder, 600)
    few, many = drawing(folder, SHAPE_COUNT // 10), drawing(folder, SHAPE_COUNT)
    usages = {
        name: measure([binary, *map(str, words)], most_seconds=120)
        for name, words in {
            "a minute of video, to GIF": [minute, *small],
            "ten minutes of it": [long, *small],
            f"{PHOTO_COUNT} photos, to PNG": [collage(folder), "-o", png],
            f"an SVG file of {SHAPE_COUNT // 10:,} paths, to PNG": [few, "-o", png],
            "ten times as many paths": [many, "-o", png],
        }.items()
    }
    rows = [[name, f"{use.seconds:.2f}", f"{use.megabytes:.0f}"] for name, use in usages.items()]
    print_table("Media", ["job", "s", "MB"], rows)

    route = "fps=10,scale=320:-1,split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"
    peer = [*FFMPEG, "-v", "error", "-i", minute]
    ours, theirs, our_decoding, one_decoding = best_of(
        3,
        [
            process(binary, minute, "-q", *small),
            process(*peer, "-filter_complex", route, folder / "peer.gif"),
            process(binary, minute, "-q", "--width", 16, "-o", "-", "--format", "rgba"),
            process(*peer, "-vf", "scale=16:-1", "-f", "null", "-"),
        ],
    )
    print_table(
        "A minute of video",
        ["job", "ours, s", "ffmpeg, s"],
        [
            ["to GIF", f"{ours:.2f}", f"{theirs:.2f}"],
            ["to 16 pixels wide", f"{our_decoding:.2f}", f"{one_decoding:.2f}"],
        ],
    )

    one, ten, photos, _, _ = usages.values()
    return all(
        [
            check("every job succeeds", all(use.status == 0 for use in usages.values())),
            check(
                "ten minutes in 1.25 times the memory of one", ten.megabytes <= 1.25 * one.megabytes
            ),
            check("the photos take under 300 MB", photos.megabytes < 300),
            check("decoding takes at most twice ffmpeg's time", our_decoding <= 2 * one_decoding),
        ]
    )
