"""Plays each format that the web takes in Chromium, and checks what it shows.

Usage: chromium_playback.py ANIMRENDER
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, sync_playwright

from report import check, print_table

WIDTH, HEIGHT, SECONDS = 160, 80, 1.2
SCENE = {
    "size": [WIDTH, HEIGHT],
    "duration": SECONDS,
    "fps": 25,
    "layers": [
        {"frame": [0, 48, 48, 32], "backgroundColor": "#ff880080"},
        {
            "frame": [0, 0, 32, 32],
            "backgroundColor": "#008800",
            "animations": [{"keyPath": "position.x", "by": 120, "duration": SECONDS}],
        },
    ],
}
PROBES = [(96, 16), (16, 16), (24, 64)]
"""At 0.8 s: in the moving box, where it began, and in the half-clear one."""
GREEN, CLEAR, WHITE = (0, 136, 0, 255), (0, 0, 0, 0), (255, 255, 255, 255)
ON_WHITE = [GREEN, WHITE, (255, 195, 127, 255)]
WITH_ALPHA = [GREEN, CLEAR, (255, 136, 0, 128)]
LEVELS = 3
CASES = [
    ("image/gif", "--format gif", ON_WHITE),
    ("image/gif", "--format gif --background clear --matte white", [GREEN, CLEAR, ON_WHITE[2]]),
    ("image/webp", "--format webp", ON_WHITE),
    ("image/webp", "--format webp --background clear", WITH_ALPHA),
    ("image/webp", "--format webp --background clear --quality 80", WITH_ALPHA),
    ("image/png", "--format apng", ON_WHITE),
    ("image/png", "--format apng --background clear", WITH_ALPHA),
    ("video/mp4", "--format mp4", ON_WHITE),
    ("video/mp4", "--format mp4 --codec av1", ON_WHITE),
    ("video/webm", "--format webm", ON_WHITE),
    ("video/webm", "--format webm --background clear", WITH_ALPHA),
]
PLAY = """async ([type, bytes, probes]) => {
  const data = new Uint8Array(bytes), moment = 0.81;
  let shown, width, height, seconds = 0;
  if (type.startsWith("image")) {
    const decoder = new ImageDecoder({ type, data });
    await decoder.tracks.ready;
    for (let frameIndex = 0; frameIndex < decoder.tracks[0].frameCount; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      if (seconds <= moment) shown = image;
      seconds += image.duration / 1e6;
    }
    [width, height] = [shown.displayWidth, shown.displayHeight];
  } else {
    shown = document.createElement("video");
    const event = name => new Promise((done, fail) => {
      shown.addEventListener(name, done);
      shown.onerror = () => fail(new Error(shown.error.message));
    });
    shown.src = URL.createObjectURL(new Blob([data], { type }));
    await event("loadeddata");
    shown.currentTime = moment;
    await event("seeked");
    [width, height, seconds] = [shown.videoWidth, shown.videoHeight, shown.duration];
  }
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(shown, 0, 0);
  const colors = probes.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data]);
  return [width, height, seconds, colors];
}"""


def as_chromium_converts(color: tuple[int, ...]) -> tuple[float, ...]:
    """Without a GPU it uses libyuv, which takes BT.709's factor for blue as 2 instead of 2.112."""
    red, green, blue, alpha = color
    chroma = (blue - (0.2126 * red + 0.7152 * green + 0.0722 * blue)) * 224 / 255 / 1.8556
    return red, green, blue - 0.112 * chroma, alpha


def play(
    binary: str, page: Page, media_type: str, options: str, file: Path
) -> tuple[int, int, float, list[list[int]]]:
    command = [binary, "-", "-q", "-o", str(file), *options.split()]
    subprocess.run(command, input=json.dumps(SCENE).encode(), check=True)
    width, height, seconds, colors = page.evaluate(
        PLAY, [media_type, list(file.read_bytes()), PROBES]
    )
    return width, height, seconds, colors


def main() -> int:
    rows = []
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--force-color-profile=srgb"]
        )
        # Decoding images needs a secure page, which a file is.
        blank = Path(folder) / "blank.html"
        blank.write_text("<!doctype html>")
        page = browser.new_page(offline=True)
        page.goto(blank.as_uri())
        for media_type, options, expected in CASES:
            width, height, seconds, colors = play(
                sys.argv[1], page, media_type, options, Path(folder) / "out"
            )
            due = list(map(as_chromium_converts, expected)) if "video" in media_type else expected
            error = round(np.abs(np.array(colors) - due).max())
            passes = (
                (width, height) == (WIDTH, HEIGHT)
                and abs(seconds - SECONDS) < 1e-3
                and error <= LEVELS
            )
            rows.append(
                [
                    options,
                    f"{width}x{height}",
                    f"{seconds:g}",
                    str(error),
                    "ok" if passes else f"WRONG: {colors}",
                ]
            )
        browser.close()
    print_table(
        "Played in Chromium", ["options", "pixels", "seconds", "largest error", "verdict"], rows
    )
    return (
        0
        if check(
            "each has its size, length, colours and alpha", all(row[-1] == "ok" for row in rows)
        )
        else 1
    )


if __name__ == "__main__":
    sys.exit(main())
