"""Makes a font with a glyph for each kind of COLRv1 paint, and compares them with Chromium's.

Usage: chromium_color_glyphs.py ANIMRENDER FOLDER. Both pictures are saved in the folder.
"""

import base64
import io
import sys
from pathlib import Path

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

from chromium_peer import browser_page
from pictures import decibels, mean_squared_error, render_still
from report import check

SIZE, COLUMNS = 100, 10
"""With 1,000 units to the em, the sides of the square lie between pixels."""
LOWEST_PSNR = 35

Paint = dict[str, object]
OUTLINES = {
    "square": [(100, 100), (100, 900), (900, 900), (900, 100)],
    "left": [(100, 100), (100, 600), (600, 600), (600, 100)],
    "right": [(400, 400), (400, 900), (900, 900), (900, 400)],
    "wedge": [(300, 300), (300, 700), (700, 400)],
}
PALETTE = [(1, 0.2, 0.1, 1), (0.1, 0.4, 1, 1), (0.2, 0.8, 0.3, 1)]


def glyph(name: str, paint: Paint) -> Paint:
    return {"Format": 10, "Glyph": name, "Paint": paint}


def solid(name: str, color: int, alpha: float = 1) -> Paint:
    return glyph(name, {"Format": 2, "PaletteIndex": color, "Alpha": alpha})


def gradient(kind: int, extend: str, **geometry: float) -> Paint:
    # One that repeats returns to its first colour. Chromium does not antialias a sudden change.
    stops = [(0.1, 0), (0.4, 2), (0.8, 1), (1, 0 if extend == "repeat" else 1)]
    line = {"Extend": extend, "ColorStop": stops}
    return glyph("square", {"Format": kind, "ColorLine": line, **geometry})


def paints() -> dict[str, Paint]:
    wedge, center = solid("wedge", 0), {"centerX": 500, "centerY": 400}
    cases: dict[str, Paint] = {
        "layers": {"Format": 1, "Layers": [solid("left", 0), solid("right", 1, 0.5)]},
        "text colour": solid("wedge", 0xFFFF, 0.7),
        "another glyph": {"Format": 11, "Glyph": "color0"},
        "nested clips": glyph("left", solid("right", 2)),
        "shrinking radial": gradient(6, "pad", x0=500, y0=500, r0=450, x1=560, y1=600, r1=60),
        "sweep": gradient(8, "pad", centerX=500, centerY=500, startAngle=30, endAngle=300),
        "matrix": {"Format": 12, "Paint": wedge, "Transform": (1, 0.2, -0.3, 0.9, 120, -50)},
        "translate": {"Format": 14, "Paint": wedge, "dx": 150, "dy": -100},
        "scale": {"Format": 16, "Paint": wedge, "scaleX": 1.3, "scaleY": 0.6},
        "scale about": {"Format": 18, "Paint": wedge, "scaleX": 1.5, "scaleY": 0.5, **center},
        "uniform": {"Format": 20, "Paint": wedge, "scale": 0.7},
        "uniform about": {"Format": 22, "Paint": wedge, "scale": 1.5, **center},
        "rotate": {"Format": 24, "Paint": wedge, "angle": 12},
        "rotate about": {"Format": 26, "Paint": wedge, "angle": 70, **center},
        "skew": {"Format": 28, "Paint": wedge, "xSkewAngle": 15, "ySkewAngle": 10},
        "skew about": {"Format": 30, "Paint": wedge, "xSkewAngle": -30, "ySkewAngle": 20, **center},
    }
    for extend in ("pad", "repeat", "reflect"):
        cases[f"linear {extend}"] = gradient(
            4, extend, x0=300, y0=300, x1=700, y1=400, x2=200, y2=800
        )
        cases[f"radial {extend}"] = gradient(
            6, extend, x0=450, y0=450, r0=40, x1=520, y1=500, r1=330
        )
    for mode in range(1, 28):
        cases[f"composite mode {mode}"] = {
            "Format": 32,
            "SourcePaint": solid("right", 0, 0.8),
            "CompositeMode": mode,
            "BackdropPaint": solid("left", 1, 0.9),
        }
    return cases


def write_font(cases: list[Paint], file: Path) -> None:
    names = [f"color{index}" for index in range(len(cases))]
    outlines = {}
    for name in [".notdef", *OUTLINES, *names]:
        pen = TTGlyphPen(None)
        if name in OUTLINES:
            pen.moveTo(OUTLINES[name][0])
            for point in OUTLINES[name][1:]:
                pen.lineTo(point)
            pen.closePath()
        outlines[name] = pen.glyph()
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(outlines))
    font.setupCharacterMap({0xE000 + index: name for index, name in enumerate(names)})
    font.setupGlyf(outlines)
    font.setupHorizontalMetrics(
        {name: (1000, min(OUTLINES.get(name, [(0, 0)]))[0]) for name in outlines}
    )
    font.setupHorizontalHeader(ascent=1000, descent=0)
    font.setupNameTable({"familyName": "Paints", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=1000, sTypoDescender=0, usWinAscent=1000, usWinDescent=0)
    font.setupPost()
    font.setupCPAL([PALETTE])
    boxes = {name: (0, 0, 1000, 1000) for name in names}
    font.setupCOLR(dict(zip(names, cases, strict=True)), version=1, clipBoxes=boxes)
    font.save(file)


def main(binary: str, folder: Path) -> int:
    cases, file = paints(), (folder / "paints.ttf").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    write_font(list(cases.values()), file)
    letters = "".join(chr(0xE000 + index) for index in range(len(cases)))
    rows = [letters[start : start + COLUMNS] for start in range(0, len(letters), COLUMNS)]
    text, width, height = "\n".join(rows), SIZE * COLUMNS, SIZE * len(rows)

    look = {"font": str(file), "fontSize": SIZE, "foregroundColor": "purple"}
    scene = {"size": [width, height], "layers": [{"type": "text", "string": text, **look}]}
    ours = render_still(binary, scene, width, height)
    with browser_page() as page:
        data = base64.b64encode(file.read_bytes()).decode()
        page.set_content(
            f"<style>@font-face {{ font-family: Paints; src: url(data:font/ttf;base64,{data}) }}"
            f"body {{ margin: 0; font: {SIZE}px/1 Paints; color: purple; white-space: pre }}"
            f"</style>{text}"
        )
        page.evaluate("document.fonts.ready")
        shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    theirs = np.asarray(shot)[:height, :width]
    Image.fromarray(np.vstack([ours, theirs])).save(folder / "color-glyphs.png")

    scores = {}
    for index, name in enumerate(cases):
        top, left = (SIZE * place for place in divmod(index, COLUMNS))
        cell = np.s_[top : top + SIZE, left : left + SIZE]
        scores[name] = decibels(mean_squared_error(ours[cell], theirs[cell]))
    low = {name: round(score, 1) for name, score in scores.items() if score < LOWEST_PSNR}
    claim = (
        f"{len(cases)} colour glyphs reach {LOWEST_PSNR} dB against Chromium; "
        f"the worst has {min(scores.values()):.1f} {low or ''}"
    )
    return 0 if check(claim, not low) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
