"""More cases like those of chromium_cases.py: gradients, strokes, text and images."""

import base64
import io

import numpy as np
from PIL import ExifTags, Image

from chromium_cases import Case, each


def data_uri(image: Image.Image, kind: str = "png", **options: object) -> str:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"


def tiles(width: int, height: int, side: int) -> Image.Image:
    """Squares that all differ, so that no turn, flip or shift goes unseen."""
    y, x = np.indices((height, width)) // side
    channels = [255 * x / x.max(), 255 * y / y.max(), 60 + 120 * ((x + y) % 2)]
    return Image.fromarray(np.dstack(channels).astype(np.uint8))


def fine_stripes() -> Image.Image:
    """Tiles under lines too fine to show when reduced, unless they alias."""
    pixels = np.array(tiles(1800, 1200, 300))
    pixels[::3] = pixels[:, ::3] = 0
    return Image.fromarray(pixels)


def oriented_jpeg(orientation: int) -> str:
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return data_uri(tiles(96, 64, 32), "jpeg", quality=95, exif=exif)


TILES, NINE_TILES = data_uri(tiles(80, 48, 16)), data_uri(tiles(96, 96, 32))
STRIPES = data_uri(fine_stripes())
JPEGS = [oriented_jpeg(orientation) for orientation in range(1, 9)]
CELL_LEFTS, CELL_TOPS = [4, 64, 124, 184] * 2, [8] * 4 + [88] * 4
WEIGHTS, WEIGHT_ROWS = [100, 300, 400, 600, 800], range(5, 155, 30)
TEXT_ROWS = [4, 56, 108]
BIDI_LINES = ["abc שלום 123 עולם def", "שלום (abc) עולם!", "مرحبا بالعالم 42 abc"]
GLYPH_EDGES = "Only glyph edges differ: Chromium snaps glyphs to quarter pixels, and we do not."

GRADIENTS_AND_STROKES = [
    Case(
        "axial",
        [
            """{"type": "gradient", "colors": ["crimson", "gold", "navy"],
          "locations": [0.1, 0.3, 0.9],
          "animations": [{"keyPath": "colors", "to": ["teal", "white", "navy"], "duration": 1}]}"""
        ],
        [
            """<style>@keyframes a { to { stop-color: teal } }
        @keyframes b { to { stop-color: white } }</style>
        <svg><linearGradient id="g" x2="0" y2="1">
          <stop offset="0.1" stop-color="crimson" style="animation-name: a"/>
          <stop offset="0.3" stop-color="gold" style="animation-name: b"/>
          <stop offset="0.9" stop-color="navy"/></linearGradient>
        <rect width="240" height="160" fill="url(#g)"/></svg>"""
        ],
    ),
    Case(
        "axial-diagonal",
        [
            """{"type": "gradient", "frame": [10, 10, 220, 40],
          "colors": ["crimson", "gold", "navy"], "startPoint": [0, 0], "endPoint": [1, 1],
          "animations": [{"keyPath": "frame", "to": [10, 10, 220, 140], "duration": 1}]}"""
        ],
        [
            """<style>@keyframes a { to { height: 140px } }</style>
        <div style="inset: 10px; height: 40px; animation-name: a;
          background: linear-gradient(to bottom right, crimson, gold, navy)"></div>"""
        ],
    ),
    Case(
        "axial-outside-locations",
        [
            """{"type": "gradient", "colors": ["navy", "gold", "crimson"],
          "locations": [-1, -0.5, 0.2],
          "startPoint": [0, 0], "endPoint": [1, 0],
          "animations": [{"keyPath": "locations", "to": [1, 1.5, 2.2], "duration": 1}]}"""
        ],
        [
            """<style>@property --p { syntax: "<percentage>"; inherits: false; initial-value: 0% }
        @keyframes a { to { --p: 200% } }</style>
        <div style="inset: 0; animation-name: a; background: linear-gradient(to right,
          navy calc(var(--p) - 100%), gold calc(var(--p) - 50%), crimson calc(var(--p) + 20%))">
        </div>"""
        ],
    ),
    Case(
        "radial",
        [
            """{"type": "gradient", "gradientType": "radial", "colors": ["gold", "crimson", "navy"],
          "startPoint": [0.4, 0.5], "endPoint": [0.7, 1],
          "animations": [{"keyPath": "endPoint.x", "to": 1.2, "duration": 1}]}"""
        ],
        [
            """<style>@property --r { syntax: "<percentage>"; inherits: false; initial-value: 30% }
        @keyframes a { to { --r: 80% } }</style><div style="inset: 0; animation-name: a;
          background: radial-gradient(var(--r) 50% at 40% 50%, gold, crimson, navy)"></div>"""
        ],
    ),
    Case(
        "conic",
        [
            """{"type": "gradient", "gradientType": "conic", "frame": [0, 0, 240, 160],
          "colors": ["gold", "crimson", "navy"], "startPoint": [0.5, 0.5], "endPoint": [0.5, 0],
          "animations": [{"keyPath": "endPoint.x", "to": 1.5, "duration": 1}]}"""
        ],
        [
            """<style>@property --x { syntax: "<number>"; inherits: false; initial-value: 0 }
        @keyframes a { to { --x: 1 } }</style>
        <div style="inset: 0 40px; scale: 1.5 1; animation-name: a;
          background: conic-gradient(from atan2(var(--x), 0.5), gold, crimson, navy)"></div>"""
        ],
    ),
    Case(
        "dashes",
        each(
            """{"type": "shape", "path": "M20 30l30 -14l10 26c40 -50 90 30 160 -20",
          "transform.translation.y": $y, "fillColor": null, "strokeColor": "navy", "lineWidth": 6,
          "lineCap": "$cap", "lineJoin": "$join", "lineDashPattern": [30, 10, 12],
          "animations": [{"keyPath": "lineDashPhase", "to": 40, "duration": 1}]}""",
            y=[0, 50, 100],
            cap=["butt", "round", "square"],
            join=["miter", "round", "bevel"],
        ),
        [
            "<style>@keyframes a { to { stroke-dashoffset: 40 } }</style><svg>",
            *each(
                """<path d="M20 ${y}l30 -14l10 26c40 -50 90 30 160 -20" fill="none" stroke="navy"
          stroke-width="6" stroke-linecap="$cap" stroke-linejoin="$join" stroke-miterlimit="10"
          stroke-dasharray="30 10 12" style="animation-name: a"/>""",
                y=[30, 80, 130],
                cap=["butt", "round", "square"],
                join=["miter", "round", "bevel"],
            ),
            "</svg>",
        ],
        lowest_psnr=36,
        explanation="Only edges differ: Chromium antialiases curved strokes more coarsely.",
    ),
]


def weights(name: str, font: str, family: str, lowest_psnr: int) -> Case:
    return Case(
        name,
        each(
            """{"type": "text", "frame": [8, $y, 224, 30], "string": "AVATAR fig -> 0.19",
          "font": "$font", "fontSize": 16.5, "fontWeight": $weight, "lineHeight": 30,
          "animations": [{"keyPath": "foregroundColor", "to": "crimson", "duration": 1}]}""",
            y=WEIGHT_ROWS,
            weight=WEIGHTS,
            font=[font] * len(WEIGHTS),
        ),
        [
            "<style>@keyframes a { to { color: crimson } }</style>",
            *each(
                """<div style="inset: ${y}px 8px; font: $weight 16.5px/30px $family;
          animation-name: a">AVATAR fig -&gt; 0.19</div>""",
                y=WEIGHT_ROWS,
                weight=WEIGHTS,
                family=[family] * len(WEIGHTS),
            ),
        ],
        lowest_psnr=lowest_psnr,
        explanation=GLYPH_EDGES,
    )


# Except in text-baseline, the sizes are those at which Chromium's rounding spares the baseline.
TEXT = [
    weights("text-inter", "system", "Inter", lowest_psnr=35),
    weights("text-monospace", "monospace", "JetBrains Mono", lowest_psnr=32),
    Case(
        "text-baseline",
        [
            """{"type": "text", "frame": [4, 40, 232, 80], "string": "Baseline", "lineHeight": 80,
          "animations": [{"keyPath": "fontSize", "from": 17, "to": 45, "duration": 1}]}"""
        ],
        [
            """<style>@keyframes a { to { font-size: 45px } }</style>
        <div style="inset: 40px 4px; line-height: 80px; animation-name: a">Baseline</div>"""
        ],
        lowest_psnr=24,
        explanation="Chromium rounds ascent and descent to whole pixels, which lifts its baseline "
        "by up to 1.4 pixels; ours is not rounded, so that text grows smoothly.",
    ),
    Case(
        "text-wrapping-alignment",
        each(
            """{"type": "text", "frame": [4, $y, 232, 48], "wrapped": true, "fontSize": 16.5,
          "string": "Five boxing well-kept wizards jump.", "lineHeight": 24,
          "alignmentMode": "$side",
          "animations": [{"keyPath": "frame", "to": [4, $y, 132, 48], "duration": 1}]}""",
            y=TEXT_ROWS,
            side=["left", "center", "right"],
        ),
        [
            "<style>@keyframes a { to { width: 132px } }</style>",
            *each(
                """<div style="inset: ${y}px 4px; width: 232px; font: 16.5px/24px Inter;
          text-align: $side; animation-name: a">Five boxing well-kept wizards jump.</div>""",
                y=TEXT_ROWS,
                side=["left", "center", "right"],
            ),
        ],
        lowest_psnr=34,
        explanation=GLYPH_EDGES,
    ),
    Case(
        "text-ellipsis",
        [
            """{"type": "text", "frame": [4, 60, 232, 24], "fontSize": 16.5, "lineHeight": 24,
          "string": "Sphinx of black quartz, judge my vow.", "truncationMode": "end",
          "animations": [{"keyPath": "frame", "to": [4, 60, 152, 24], "duration": 1}]}"""
        ],
        [
            """<style>@keyframes a { to { width: 152px } }</style>
        <div style="left: 4px; top: 60px; width: 232px; font: 16.5px/24px Inter; overflow: hidden;
          white-space: nowrap; text-overflow: ellipsis; animation-name: a">
          Sphinx of black quartz, judge my vow.</div>"""
        ],
    ),
    Case(
        "text-line-clamp",
        [
            """{"type": "text", "frame": [4, 60, 232, 48], "fontSize": 16.5, "lineHeight": 24,
          "string": "Sphinx of black quartz, judge my well-kept vow; five boxing wizards jump.",
          "wrapped": true, "truncationMode": "end", "masksToBounds": true,
          "animations": [{"keyPath": "frame", "to": [4, 60, 152, 48], "duration": 1}]}"""
        ],
        [
            """<style>@keyframes a { to { width: 152px } }</style>
        <div style="left: 4px; top: 60px; width: 232px; font: 16.5px/24px Inter; overflow: hidden;
          display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2;
          animation-name: a">
          Sphinx of black quartz, judge my well-kept vow; five boxing wizards jump.</div>"""
        ],
        lowest_psnr=25,
        largest_error=255,
        explanation="We fill the last line letter by letter before the ellipsis, "
        "while CSS first wraps it at a word.",
    ),
    Case(
        "text-bidi",
        each(
            """{"type": "text", "frame": [4, $y, 232, 40], "string": "$text",
          "font": "DejaVu Sans", "fontSize": 16, "lineHeight": 40,
          "animations": [{"keyPath": "frame", "to": [4, $y, 192, 40], "duration": 1}]}""",
            y=TEXT_ROWS,
            text=BIDI_LINES,
        ),
        [
            "<style>@keyframes a { to { width: 192px } }</style>",
            *each(
                """<div dir="auto" style="left: 4px; top: ${y}px; width: 232px;
          font: 16px/40px DejaVu Sans; animation-name: a">$text</div>""",
                y=TEXT_ROWS,
                text=BIDI_LINES,
            ),
        ],
        lowest_psnr=35,
        explanation=GLYPH_EDGES,
    ),
    Case(
        "text-emoji",
        [
            """{"type": "text", "frame": [4, 40, 232, 80], "string": "a😀👍🏽👩‍🚀🇯🇵b",
          "lineHeight": 80,
          "animations": [{"keyPath": "fontSize", "from": 16.5, "to": 38.5, "duration": 1}]}"""
        ],
        [
            """<style>@keyframes a { to { font-size: 38.5px } }</style>
        <div style="inset: 40px 4px; font: 16.5px/80px Inter, Noto Color Emoji;
          animation-name: a">a😀👍🏽👩‍🚀🇯🇵b</div>"""
        ],
        lowest_psnr=30,
        largest_error=6,
        explanation="The emoji are bitmaps, which the two resample and place "
        "a fraction of a pixel differently.",
    ),
    Case(
        "masked-text",
        [
            """{"type": "gradient", "frame": [0, 40, 240, 80], "colors": ["crimson", "navy"],
          "startPoint": [0, 0], "endPoint": [1, 0],
          "mask": {"type": "text", "string": "Slide", "fontSize": 66, "fontWeight": "bold",
            "lineHeight": 80, "animations": [{"keyPath": "kern", "to": 12, "duration": 1}]}}"""
        ],
        [
            """<style>@keyframes a { to { letter-spacing: 12px } }</style>
        <div style="inset: 40px 0; font: bold 66px/80px Inter; color: transparent;
          background: linear-gradient(to right, crimson, navy) text;
          animation-name: a">Slide</div>"""
        ],
    ),
]

IMAGES = [
    Case(
        "image-gravities",
        each(
            """{"type": "image", "frame": [$x, $y, 50, 20], "contents": "$uri",
          "contentsGravity": "$gravity", "contentsScale": 2, "masksToBounds": true,
          "animations": [{"keyPath": "frame", "to": [$x, $y, 50, 68], "duration": 1}]}""",
            x=CELL_LEFTS,
            y=CELL_TOPS,
            uri=[TILES] * 8,
            gravity=[
                "resize",
                "resizeAspect",
                "resizeAspectFill",
                "center",
                "top",
                "left",
                "topRight",
                "bottomRight",
            ],
        ),
        [
            "<style>@keyframes a { to { height: 68px } }</style>",
            *each(
                """<img srcset="$uri 2x" style="left: ${x}px; top: ${y}px;
          width: 50px; height: 20px;
          object-fit: $fit; object-position: $side; animation-name: a">""",
                x=CELL_LEFTS,
                y=CELL_TOPS,
                uri=[TILES] * 8,
                fit=["fill", "contain", "cover"] + ["none"] * 5,
                side=["center"] * 4 + ["top", "left", "top right", "bottom right"],
            ),
        ],
    ),
    Case(
        "image-nine-slice",
        each(
            """{"type": "image", "frame": [10, 10, 80, 60], "contents": "$uri", "contentsScale": 2,
          "contentsCenter": [0.25, 0.25, 0.5, 0.5],
          "animations": [{"keyPath": "frame", "to": [10, 10, 220, 140], "duration": 1}]}""",
            uri=[NINE_TILES],
        ),
        each(
            """<style>@keyframes a { to { width: 220px; height: 140px } }</style>
        <div style="inset: 10px; width: 80px; height: 60px; border-image: url($uri) 24 fill / 12px;
          animation-name: a"></div>""",
            uri=[NINE_TILES],
        ),
        lowest_psnr=48,
        largest_error=10,
        explanation="Chromium is up to 8 levels from an exact bilinear stretch of the middle.",
    ),
    Case(
        "image-far-downscale",
        each(
            """{"type": "image", "frame": [10, 10, 48, 32], "contents": "$uri",
          "animations": [{"keyPath": "frame", "to": [10, 10, 204, 136], "duration": 1}]}""",
            uri=[STRIPES],
        ),
        each(
            """<style>@keyframes a { to { width: 204px; height: 136px } }</style>
        <img src="$uri" style="inset: 10px; width: 48px; height: 32px; animation-name: a">""",
            uri=[STRIPES],
        ),
        lowest_psnr=30,
        largest_error=5,
        explanation="Chromium leaves a moiré of the lines, and we draw their average.",
    ),
    Case(
        "image-exif",
        each(
            """{"type": "image", "frame": [$x, $y, 48, 48], "contents": "$uri",
          "contentsGravity": "resizeAspect",
          "animations": [{"keyPath": "position.y", "by": 16, "duration": 1}]}""",
            x=CELL_LEFTS,
            y=CELL_TOPS,
            uri=JPEGS,
        ),
        [
            "<style>@keyframes a { to { margin-top: 16px } }</style>",
            *each(
                """<img src="$uri" style="left: ${x}px; top: ${y}px; width: 48px; height: 48px;
          object-fit: contain; animation-name: a">""",
                x=CELL_LEFTS,
                y=CELL_TOPS,
                uri=JPEGS,
            ),
        ],
    ),
]

CONTENT_CASES = GRADIENTS_AND_STROKES + TEXT + IMAGES
