"""Scenes to files, as whole processes, against ffmpeg encoding frames that are ready made."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pictures import decibels, mean_squared_error
from race import best_of, check, print_table, process

SCENES = sorted((Path(__file__).parent.parent / "scenes").glob("*.json"))
FPS = 50
FFMPEG = ["ffmpeg", "-v", "error", "-nostdin", "-y"]
PALETTE_ROUTE = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"
X264_DEFAULTS = [
    "-vf",
    "scale=out_color_matrix=bt709",
    "-pix_fmt",
    "yuv420p",
    "-colorspace",
    "bt709",
]


@dataclass
class Frames:
    """A scene's exact frames, as raw RGBA in a file."""

    path: Path
    width: int
    height: int

    def encoder(self, *arguments: object) -> list[object]:
        size = f"{self.width}x{self.height}"
        source = ["-f", "rawvideo", "-pix_fmt", "rgba", "-s", size, "-r", FPS, "-i", self.path]
        return [*FFMPEG, *source, *arguments]

    def describe(self, file: Path) -> str:
        """A file's size, and its PSNR over all frames as ffmpeg decodes them."""
        exact = np.memmap(self.path, np.uint8, "r").reshape(-1, self.height, self.width, 4)
        # The last picture of a GIF may stand for many frames.
        filters = f"tpad=stop=-1:stop_mode=clone,fps={FPS},scale=flags=accurate_rnd+full_chroma_int"
        output = [
            "-vf",
            filters,
            "-frames:v",
            str(len(exact)),
            "-f",
            "rawvideo",
            "-pix_fmt",
            "rgb24",
            "-",
        ]
        decoded = np.frombuffer(
            subprocess.check_output([*FFMPEG, "-i", str(file), *output]), np.uint8
        )
        pairs = zip(exact[..., :3], decoded.reshape(*exact.shape[:3], 3), strict=True)
        error = sum(mean_squared_error(a, b) for a, b in pairs) / len(exact)
        return f"{file.stat().st_size / 1000:.0f} kB, {decibels(error):.1f} dB"


def render_frames(binary: str, scene: Path, folder: Path) -> Frames:
    path = folder / "frames.rgba"
    command = [binary, str(scene), "-q", "--json", "--fps", str(FPS), "-o", str(path)]
    output = json.loads(subprocess.check_output(command))["outputs"][0]
    return Frames(path, output["width"], output["height"])


def run(binary: str, folder: Path) -> bool:
    rows: dict[str, list[list[str]]] = {"gif": [], "mp4": []}
    gif_ratios = []
    for scene in SCENES:
        frames = render_frames(binary, scene, folder)
        for kind, settings in [("gif", ["-filter_complex", PALETTE_ROUTE]), ("mp4", X264_DEFAULTS)]:
            files = [folder / f"ours.{kind}", folder / f"theirs.{kind}"]
            ours, theirs = best_of(
                3,
                [
                    process(binary, scene, "-q", "--fps", FPS, "-o", files[0]),
                    process(*frames.encoder(*settings, files[1])),
                ],
            )
            if kind == "gif":
                gif_ratios.append(theirs / ours)
                files.append(folder / "optimized.gif")
                process("gifsicle", "-O3", files[1], "-o", files[2])()
            times = [f"{ours * 1000:.0f}", f"{theirs * 1000:.0f}", f"{theirs / ours:.1f}"]
            rows[kind].append([scene.stem, *times, *map(frames.describe, files)])

    header = ["scene", "ours, ms", "ffmpeg, ms", "times as fast", "our file", "ffmpeg's"]
    print_table("A scene to MP4", header, rows["mp4"])
    print_table("A scene to GIF", [*header, "after gifsicle -O3"], rows["gif"])
    return check(
        "every GIF at least 4 times as fast as ffmpeg's palette route", min(gif_ratios) >= 4
    )
