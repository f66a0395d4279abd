"""A list of 30 cards with shadows, text and pictures, scrolling on a phone's screen."""

import json
import subprocess
import time
from functools import partial
from pathlib import Path

import numpy as np
import skia
from PIL import Image

from pictures import Picture, decibels, mean_squared_error, render_still
from report import check, print_table
from timing import SPEEDUPS, best_of, drawing

WIDTH, HEIGHT, SCALE = 390, 844, 3
CARDS, PITCH = 30, 128
CARD = (16, 12, 358, 112)
PHOTO = (12, 12, 88, 88)
PHOTO_PIXELS = 400
SHADOW_OPACITY, SHADOW_SIGMA, SHADOW_DROP = 0.16, 8, 4
BACKGROUND = "#f2f2f7"
FRAMES = 60
DISTANCE = 2993.3
"""Points in all. Every card comes and goes, and no step is a whole number of pixels."""

ASCENT = 0.96875
"""Inter's, in ems."""


def lines(index: int) -> list[tuple[str, float, float, int, str]]:
    """Each line's text, top, size, weight and colour."""
    return [
        (f"Evening walk number {index + 1}", 14, 17, 600, "#000000"),
        ("Along the river and over the old", 42, 15, 400, "#3c3c43"),
        ("bridge, with a view of the hills.", 61, 15, 400, "#3c3c43"),
        (f"{3 + index} km, about {40 + 7 * index} minutes", 85, 12, 400, "#8e8e93"),
    ]


def make_photo(index: int, folder: Path) -> Path:
    y, x = np.mgrid[:PHOTO_PIXELS, :PHOTO_PIXELS] / 40
    channels = [np.sin(x * k + index) * np.cos(y * (2 - k) + 2 * index) for k in (0.5, 0.9, 1.4)]
    path = folder / f"photo-{index}.png"
    Image.fromarray(np.asarray(np.dstack(channels) * 110 + 128, np.uint8)).save(path)
    return path


def card(index: int, photo: Path) -> dict[str, object]:
    picture = {"type": "image", "contents": str(photo), "frame": PHOTO, "cornerRadius": 10}
    labels = [
        {"type": "text", "string": text, "frame": [112, top, 234, 22], "fontSize": size}
        | {"fontWeight": weight, "foregroundColor": color}
        for text, top, size, weight, color in lines(index)
    ]
    return {
        "frame": [CARD[0], CARD[1] + index * PITCH, *CARD[2:]],
        "backgroundColor": "white",
        "cornerRadius": 16,
        "shadowOpacity": SHADOW_OPACITY,
        "shadowRadius": SHADOW_SIGMA,
        "shadowOffset": [0, SHADOW_DROP],
        "sublayers": [picture | {"masksToBounds": True}, *labels],
    }


class SkiaScreen:
    """Set up as an app would be: text shaped once, mipmaps made, and hidden cards skipped."""

    def __init__(self, photos: list[Path]) -> None:
        self.surface = skia.Surface(WIDTH * SCALE, HEIGHT * SCALE)
        faces = {400: "Inter-Regular", 600: "Inter-SemiBold"}
        typefaces = {weight: self.typeface(name) for weight, name in faces.items()}
        self.cards = []
        for index, photo in enumerate(photos):
            labels = []
            for text, top, size, weight, color in lines(index):
                font = skia.Font(typefaces[weight], size)
                font.setSubpixel(True)
                font.setBaselineSnap(False)
                font.setLinearMetrics(True)
                font.setHinting(skia.FontHinting.kNone)
                labels.append((skia.TextBlob(text, font), top + size * ASCENT, self.paint(color)))
            image = skia.Image.open(str(photo)).makeRasterImage().withDefaultMipmaps()
            self.cards.append((image, labels))

    @staticmethod
    def typeface(name: str) -> skia.Typeface:
        command = ["fc-match", "--format", "%{file}", f":postscriptname={name}"]
        return skia.Typeface.MakeFromFile(subprocess.check_output(command, text=True))

    @staticmethod
    def paint(color: str) -> skia.Paint:
        return skia.Paint(AntiAlias=True, Color=0xFF000000 | int(color[1:], 16))

    def draw(self, offset: float) -> None:
        canvas = self.surface.getCanvas()
        canvas.clear(self.paint(BACKGROUND).getColor())
        white, shade = self.paint("#ffffff"), self.paint("#000000")
        shade.setAlphaf(SHADOW_OPACITY)
        shade.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, SHADOW_SIGMA))
        box = skia.RRect.MakeRectXY(skia.Rect.MakeWH(*CARD[2:]), 16, 16)
        frame = skia.Rect.MakeXYWH(*PHOTO)
        sampling = skia.SamplingOptions(skia.FilterMode.kLinear, skia.MipmapMode.kLinear)
        for index, (image, labels) in enumerate(self.cards):
            top = CARD[1] + index * PITCH - offset
            if not -CARD[3] - 4 * SHADOW_SIGMA < top < HEIGHT + 3 * SHADOW_SIGMA:
                continue
            canvas.setMatrix(skia.Matrix.Scale(SCALE, SCALE).preTranslate(CARD[0], top))
            canvas.drawRRect(box.makeOffset(0, SHADOW_DROP), shade)
            canvas.drawRRect(box, white)
            canvas.save()
            canvas.clipRRect(skia.RRect.MakeRectXY(frame, 10, 10), True)
            canvas.drawImageRect(image, frame, sampling)
            canvas.restore()
            for blob, baseline, paint in labels:
                canvas.drawTextBlob(blob, 112, baseline, paint)

    def picture(self) -> Picture:
        pixels = self.surface.toarray(colorType=skia.kRGBA_8888_ColorType)
        return np.asarray(pixels, np.uint8)[:, :, :3]


def time_skia(screen: SkiaScreen) -> float:
    began = time.perf_counter()
    for frame in range(FRAMES):
        screen.draw(DISTANCE * frame / FRAMES)
    return (time.perf_counter() - began) / FRAMES


def run(binary: str, folder: Path) -> bool:
    photos = [make_photo(index, folder) for index in range(CARDS)]
    scroll = {"keyPath": "bounds.origin.y", "by": DISTANCE, "duration": 1}
    cards = [card(index, photo) for index, photo in enumerate(photos)]
    scene = {"size": [WIDTH, HEIGHT], "scale": SCALE, "fps": FRAMES, "duration": 1} | {
        "background": BACKGROUND,
        "layers": [{"animations": [scroll], "sublayers": cards}],
    }
    path = folder / "phone.json"
    path.write_text(json.dumps(scene))

    screen = SkiaScreen(photos)
    ours, theirs = best_of(5, [drawing(binary, path), partial(time_skia, screen)])
    SPEEDUPS["drawing a phone screen, against Skia"] = theirs / ours
    screen.draw(0)
    picture = render_still(binary, scene, WIDTH * SCALE, HEIGHT * SCALE)
    agreement = decibels(mean_squared_error(picture, screen.picture()))
    print_table(
        "The phone screen, one thread",
        ["rasterizer", "ms a frame", "against Skia", "dB against our picture"],
        [
            ["animrender", f"{ours * 1000:.1f}", f"{ours / theirs:.2f}", ""],
            ["Skia", f"{theirs * 1000:.1f}", "1.00", f"{agreement:.1f}"],
        ],
    )
    # Skia's text is not kerned, which is most of the difference.
    return check(
        "under 16 ms and faster than Skia, for the same picture",
        ours < min(0.016, theirs) and agreement > 22,
    )
