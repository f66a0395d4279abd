"""Cases for chromium_pictures.py: compositing, shadows, blurs, 3D and timing.

Each is written twice, as layers and as a page, on a canvas of 240 by 160 points. On the page,
elements are positioned absolutely, and an animation lasts one linear second by default.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from string import Template


@dataclass(frozen=True)
class Case:
    name: str
    layers: list[str]
    """Each is a layer in JSON."""
    page: list[str]
    """Pieces of HTML."""
    lowest_psnr: int = 40
    largest_error: int = 4
    """Away from edges, in levels of 255."""
    explanation: str = ""
    times: tuple[float, ...] = (0, 0.25, 0.75)


def each(template: str, **columns: Iterable[object]) -> list[str]:
    """A copy of the template for each row of the columns, which fill in its `$names`."""
    rows = zip(*columns.values(), strict=True)
    return [Template(template).substitute(dict(zip(columns, row, strict=True))) for row in rows]


CSS_BLEND_MODES = [
    *["normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn"],
    *["hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color"],
    *["luminosity", "plus-lighter"],
]
SWATCHES = ["black", "#404040", "#d03020", "#30c060", "#2050e0", "#f0d0a0", "cyan", "white"]
SWATCH_LEFTS = range(0, 240, 30)
BLEND_ROWS = range(4, 157, 9)
EASINGS = [
    *["linear", "ease", "ease-in", "ease-out", "ease-in-out", "cubic-bezier(0.3, -0.6, 0.6, 1.6)"],
    *["steps(4)", "steps(4, jump-start)", "steps(4, jump-both)", "steps(4, jump-none)"],
    *["linear(0, 0.8 30%, 0.4 50% 60%, 1)"],
]
EASING_ROWS = range(4, 158, 14)
MANY_TIMES = (0.05, 0.2, 0.4, 0.55, 0.7, 0.95)
BOX_BLURS = "Both approximate the Gaussian, and err by a few levels in different places."

COMPOSITING = [
    Case(
        "animated-mask",
        [
            """{"type": "gradient", "colors": ["crimson", "navy"], "mask": {
          "type": "gradient", "size": [120, 80], "cornerRadius": 24, "colors": ["#000", "#0003"],
          "animations": [{"keyPath": "transform", "duration": 1,
            "to": {"translation": [40, 12], "rotation": "80deg", "scale": 1.4}}]}}"""
        ],
        [
            """<style>@keyframes a { to { translate: 40px 12px; rotate: 80deg; scale: 1.4 } }
        </style><svg><linearGradient id="g" x2="0" y2="1"><stop stop-color="crimson"/>
          <stop offset="1" stop-color="navy"/></linearGradient>
        <linearGradient id="f" x2="0" y2="1"><stop/><stop offset="1" stop-opacity="0.2"/>
          </linearGradient>
        <mask id="m" mask-type="alpha"><rect x="60" y="40" width="120" height="80" rx="24"
          fill="url(#f)" style="animation-name: a; transform-origin: 120px 80px"/></mask>
        <rect width="240" height="160" fill="url(#g)" mask="url(#m)"/></svg>"""
        ],
    ),
    Case(
        "corners-borders-clip",
        [
            """{"frame": [20, 20, 200, 120], "backgroundColor": "gold", "masksToBounds": true,
          "cornerRadius": 20, "maskedCorners": ["topLeft", "bottomRight"],
          "borderWidth": 4, "borderColor": "#00008080",
          "sublayers": [{"frame": [-20, -20, 110, 90], "backgroundColor": "tomato"}],
          "animations": [{"keyPath": "cornerRadius", "to": 60, "duration": 1},
            {"keyPath": "borderWidth", "to": 16, "duration": 1}]}"""
        ],
        [
            """<style>@keyframes a { to { border-radius: 60px 0 } }
        @keyframes b { to { border-width: 16px } }</style>
        <div style="inset: 20px; width: 200px; height: 120px; background: gold; overflow: hidden;
          border-radius: 20px 0; animation-name: a">
        <div style="inset: -20px; width: 110px; height: 90px; background: tomato"></div>
        <div style="inset: 0; border: 4px solid #00008080; border-radius: inherit;
          animation-name: b"></div></div>"""
        ],
    ),
    Case(
        "group-opacity",
        [
            """{"frame": [0, 60, 240, 40], "backgroundColor": "black"}""",
            """{"frame": [20, 20, 140, 100], "backgroundColor": "tomato", "opacity": 0.9,
          "animations": [{"keyPath": "opacity", "to": 0.1, "duration": 1}],
          "sublayers": [{"frame": [60, 30, 140, 100], "backgroundColor": "teal", "opacity": 0.7,
            "sublayers": [{"frame": [-30, 20, 80, 40], "backgroundColor": "gold"}]}]}""",
        ],
        [
            """<style>@keyframes a { to { opacity: 0.1 } }</style>
        <div style="inset: 60px 0; background: black"></div>
        <div style="inset: 20px 80px 40px 20px; background: tomato; opacity: 0.9;
          animation-name: a">
        <div style="inset: 30px -60px -30px 60px; background: teal; opacity: 0.7">
        <div style="inset: 20px 90px 40px -30px; background: gold"></div></div></div>"""
        ],
    ),
    Case(
        "blend-modes",
        [
            *each(
                """{"frame": [$x, 0, 30, 160], "backgroundColor": "$c"}""",
                x=SWATCH_LEFTS,
                c=SWATCHES,
            ),
            *each(
                """{"frame": [0, $y, 240, 8], "blendMode": "$mode", "backgroundColor": "#e09030",
          "animations": [{"keyPath": "backgroundColor", "to": "#2060c0", "duration": 1},
            {"keyPath": "opacity", "to": 0.6, "duration": 1}]}""",
                y=BLEND_ROWS,
                mode=[mode.replace("-", "") for mode in CSS_BLEND_MODES],
            ),
        ],
        [
            """<style>@keyframes a { to { background: #2060c0; opacity: 0.6 } }</style>""",
            *each(
                """<div style="inset: 0 ${x}px; width: 30px; background: $c"></div>""",
                x=SWATCH_LEFTS,
                c=SWATCHES,
            ),
            *each(
                """<div style="inset: ${y}px 0; height: 8px; mix-blend-mode: $mode;
          background: #e09030; animation-name: a"></div>""",
                y=BLEND_ROWS,
                mode=CSS_BLEND_MODES,
            ),
        ],
    ),
    Case(
        "replicator",
        [
            """{"type": "replicator", "instanceCount": 10, "instanceDelay": 0.1,
          "instanceTransform": {"rotation": "36deg"}, "instanceRedOffset": -0.1,
          "instanceAlphaOffset": -0.05,
          "sublayers": [{"frame": [110, 10, 20, 40], "cornerRadius": 6,
            "backgroundColor": "#fa4080",
            "animations": [{"keyPath": "transform.scale", "to": 0.4, "duration": 1}]}]}"""
        ],
        [
            "<style>@keyframes a { to { scale: 0.4 } }</style><svg>",
            *each(
                """<g transform="rotate($angle 120 80)"><rect x="110" y="10" width="20" height="40"
          rx="6" fill="rgb($red 64 128 / $alpha%)" style="transform-origin: 120px 30px;
          animation-name: a; animation-delay: ${delay}ms"/></g>""",
                angle=range(0, 360, 36),
                red=range(250, 0, -25),
                alpha=range(100, 50, -5),
                delay=range(0, 1000, 100),
            ),
            "</svg>",
        ],
    ),
]

SHADOWS_AND_BLURS = [
    Case(
        "box-shadow",
        [
            """{"frame": [60, 40, 120, 70], "cornerRadius": 16, "backgroundColor": "gold",
          "shadowOpacity": 0.8, "shadowRadius": 2, "shadowOffset": [0, 4],
          "animations": [{"keyPath": "shadowRadius", "to": 14, "duration": 1},
            {"keyPath": "shadowOffset", "to": [8, 12], "duration": 1}]}"""
        ],
        [
            """<style>@keyframes a { to { box-shadow: 8px 12px 28px #000c } }</style>
        <div style="inset: 40px 60px 50px; border-radius: 16px; background: gold;
          box-shadow: 0 4px 4px #000c; animation-name: a"></div>"""
        ],
        lowest_psnr=44,
        largest_error=8,
        explanation=BOX_BLURS,
    ),
    Case(
        "silhouette-shadow",
        [
            """{"shadowOpacity": 0.8, "shadowColor": "navy", "shadowRadius": 2,
          "shadowOffset": [4, 6],
          "animations": [{"keyPath": "shadowRadius", "to": 10, "duration": 1}],
          "sublayers": [{"type": "shape", "path": "M30 120L80 30L130 120Z", "fillColor": "tomato"},
            {"frame": [110, 40, 80, 60], "backgroundColor": "#ffd70080"}]}"""
        ],
        [
            """<style>@keyframes a { to { filter: drop-shadow(4px 6px 10px #000080cc) } }</style>
        <svg style="filter: drop-shadow(4px 6px 2px #000080cc); animation-name: a">
        <path d="M30 120L80 30L130 120Z" fill="tomato"/>
        <rect x="110" y="40" width="80" height="60" fill="#ffd70080"/></svg>"""
        ],
        lowest_psnr=48,
        largest_error=8,
        explanation=BOX_BLURS,
    ),
    Case(
        "inner-shadow",
        [
            """{"frame": [40, 30, 160, 100], "cornerRadius": 20, "backgroundColor": "gold"}""",
            """{"frame": [40, 30, 160, 100], "cornerRadius": 20, "masksToBounds": true,
          "shadowPath": [{"rect": [-60, -60, 280, 220]},
            {"rect": [0, 0, 160, 100], "cornerRadius": 20, "cornerCurve": "circular",
              "reversed": true}],
          "shadowOpacity": 0.8, "shadowRadius": 2, "shadowOffset": [3, 5],
          "animations": [{"keyPath": "shadowRadius", "to": 10, "duration": 1}]}""",
        ],
        [
            """<style>@keyframes a { to { box-shadow: inset 3px 5px 20px #000c } }</style>
        <div style="inset: 30px 40px; border-radius: 20px; background: gold;
          box-shadow: inset 3px 5px 4px #000c; animation-name: a"></div>"""
        ],
        lowest_psnr=44,
        largest_error=6,
        explanation=BOX_BLURS,
    ),
    Case(
        "blur",
        [
            """{"frame": [60, 45, 120, 70], "backgroundColor": "navy", "blur": 1,
          "sublayers": [{"frame": [20, 15, 40, 40], "backgroundColor": "gold"}],
          "animations": [{"keyPath": "blur", "to": 13, "duration": 1}]}"""
        ],
        [
            """<style>@keyframes a { to { filter: blur(13px) } }</style>
        <div style="inset: 45px 60px; background: navy; filter: blur(1px); animation-name: a">
        <div style="inset: 15px 60px 15px 20px; background: gold"></div></div>"""
        ],
        lowest_psnr=43,
        largest_error=9,
        explanation=BOX_BLURS,
    ),
    Case(
        "backdrop-blur",
        [
            """{"frame": [0, 70, 240, 20], "backgroundColor": "navy"}""",
            """{"frame": [100, 0, 40, 160], "backgroundColor": "tomato"}""",
            """{"frame": [40, 30, 160, 100], "cornerRadius": 20, "backgroundColor": "#ffffff40",
          "backdropBlur": 2,
          "animations": [{"keyPath": "backdropBlur", "to": 10, "duration": 1}]}""",
        ],
        [
            """<style>@keyframes a { to { backdrop-filter: blur(10px) } }</style>
        <div style="inset: 70px 0; background: navy"></div>
        <div style="inset: 0 100px; background: tomato"></div>
        <div style="inset: 30px 40px; border-radius: 20px; background: #ffffff40;
          backdrop-filter: blur(2px); animation-name: a"></div>"""
        ],
        lowest_psnr=45,
        largest_error=8,
        explanation=BOX_BLURS,
    ),
    Case(
        "backdrop-blur-rim",
        [
            """{"frame": [0, 10, 240, 20], "backgroundColor": "navy"}""",
            """{"frame": [40, 30, 160, 100], "backdropBlur": 2,
          "animations": [{"keyPath": "backdropBlur", "to": 10, "duration": 1}]}""",
        ],
        [
            """<style>@keyframes a { to { backdrop-filter: blur(10px) } }</style>
        <div style="inset: 10px 0 130px; background: navy"></div>
        <div style="inset: 30px 40px; backdrop-filter: blur(2px); animation-name: a"></div>"""
        ],
        lowest_psnr=24,
        largest_error=128,
        explanation="We blur in what lies just outside the bounds, up to half of it at the rim, "
        "while CSS reads only what lies inside.",
    ),
]

SPACE_AND_TIME = [
    Case(
        "perspective",
        [
            """{"sublayerTransform": {"perspective": 250}, "sublayers": [{
          "type": "gradient", "frame": [60, 35, 130, 90], "anchorPoint": [0.2, 0.5],
          "colors": ["gold", "teal"], "startPoint": [0, 0], "endPoint": [1, 0],
          "sublayers": [{"frame": [20, 20, 40, 30], "backgroundColor": "navy"}],
          "transform": {"rotation": ["20deg", "-40deg", 0]},
          "animations": [{"keyPath": "transform.rotation.y", "to": "80deg", "duration": 1}]}]}"""
        ],
        [
            """<style>@keyframes a { to { transform: rotateY(80deg) rotateX(20deg) } }</style>
        <div style="inset: 0; perspective: 250px">
        <div style="inset: 35px 50px 35px 60px; background: linear-gradient(to right, gold, teal);
          transform-origin: 20% 50%; transform: rotateY(-40deg) rotateX(20deg); animation-name: a">
        <div style="inset: 20px 70px 40px 20px; background: navy"></div></div></div>"""
        ],
    ),
    Case(
        "cube-and-backfaces",
        [
            """{"sublayerTransform": {"perspective": 300}, "sublayers": [{
          "type": "transformLayer", "size": [80, 80], "transform.rotation.x": "-25deg",
          "animations": [{"keyPath": "transform.rotation.y", "from": "20deg", "to": "280deg",
            "duration": 1}],
          "sublayers": [
            {"doubleSided": false, "backgroundColor": "#f00c", "zPosition": 40},
            {"doubleSided": false, "backgroundColor": "#080c",
              "transform": {"translation": [40, 0, 0], "rotation": [0, "90deg", 0]}},
            {"doubleSided": false, "backgroundColor": "#00fc",
              "transform": {"translation": [0, 0, -40], "rotation": [0, "180deg", 0]}},
            {"doubleSided": false, "backgroundColor": "#fa0c",
              "transform": {"translation": [0, -40, 0], "rotation": ["90deg", 0, 0]}}]}]}"""
        ],
        [
            """<style>@keyframes a { from { rotate: y 20deg } to { rotate: y 280deg } }</style>
        <div style="inset: 0; perspective: 300px"><div style="inset: 40px 80px;
          transform-style: preserve-3d; transform: rotateX(-25deg); animation-name: a">""",
            *each(
                """<div style="inset: 0; backface-visibility: hidden; background: $color;
          transform: $turn translateZ(40px)"></div>""",
                color=["#f00c", "#080c", "#00fc", "#fa0c"],
                turn=["", "rotateY(90deg)", "rotateY(180deg)", "rotateX(90deg)"],
            ),
            "</div></div>",
        ],
    ),
    Case(
        "matrix-interpolation",
        [
            """{"size": [100, 70], "backgroundColor": "teal",
          "sublayers": [{"frame": [10, 10, 30, 20], "backgroundColor": "gold"}],
          "animations": [{"keyPath": "transform", "duration": 1,
            "from": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -30, 0, 0, 1],
            "to": [0, 0.96, 0.72, 0.002, -1, 0, 0, 0, 0, -0.6, 0.8, -0.003, 40, 10, 0, 1]}]}"""
        ],
        [
            """<style>@keyframes a {
          from { transform: matrix3d(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -30, 0, 0, 1) }
          to { transform:
            matrix3d(0, 0.96, 0.72, 0.002, -1, 0, 0, 0, 0, -0.6, 0.8, -0.003, 40, 10, 0, 1) }
        }</style><div style="inset: 45px 70px; background: teal; animation-name: a">
        <div style="inset: 10px 60px 40px 10px; background: gold"></div></div>"""
        ],
        times=(0.25, 0.5, 0.75, 1),
    ),
    Case(
        "matrix-interpolation-skew",
        [
            """{"size": [100, 70], "backgroundColor": "teal",
          "animations": [{"keyPath": "transform", "duration": 1,
            "from": [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
            "to": [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1]}]}"""
        ],
        [
            """<style>@keyframes a {
          from { transform: matrix3d(1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1) }
          to { transform: matrix3d(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1) }
        }</style><div style="inset: 45px 70px; background: teal; animation-name: a"></div>"""
        ],
    ),
    Case(
        "easings",
        each(
            """{"frame": [30, $y, 20, 12], "backgroundColor": "black", "animations": [
          {"keyPath": "position.x", "by": 160, "duration": 1, "timing": "$easing"}]}""",
            y=EASING_ROWS,
            easing=EASINGS,
        ),
        [
            "<style>@keyframes a { to { translate: 160px } }</style><svg>",
            *each(
                """<rect x="30" y="$y" width="20" height="12" style="animation: a 1s $easing"/>""",
                y=EASING_ROWS,
                easing=EASINGS,
            ),
            "</svg>",
        ],
        times=MANY_TIMES,
        lowest_psnr=55,
    ),
    Case(
        "keyframes",
        [
            """{"frame": [10, 10, 40, 40], "animations": [
          {"keyPath": "position", "values": [[30, 30], [200, 40], [120, 90], [30, 60]],
            "keyTimes": [0, 0.3, 0.6, 1], "timings": ["easeIn", "default", "easeOut"],
            "duration": 1},
          {"keyPath": "backgroundColor", "values": ["red", "green", "blue"], "duration": 1}]}""",
            """{"frame": [10, 120, 30, 30], "backgroundColor": "black", "animations": [
          {"keyPath": "position.x", "by": 190, "duration": 0.18, "beginTime": 0.1,
            "autoreverses": true, "repeatCount": 2.25, "timing": "easeIn"}]}""",
        ],
        [
            """<style>@keyframes a {
          0% { translate: 0; animation-timing-function: ease-in }
          30% { translate: 170px 10px; animation-timing-function: ease }
          60% { translate: 90px 60px; animation-timing-function: ease-out }
          100% { translate: 0 30px } }
        @keyframes b { 0% { fill: red } 50% { fill: green } 100% { fill: blue } }
        @keyframes c { to { translate: 190px } }</style>
        <svg><rect x="10" y="10" width="40" height="40" style="animation-name: a, b"/>
        <rect x="10" y="120" width="30" height="30"
          style="animation: c 0.18s ease-in 0.1s 4.5 alternate both"/></svg>"""
        ],
        times=MANY_TIMES,
        lowest_psnr=55,
    ),
]

LAYER_CASES = COMPOSITING + SHADOWS_AND_BLURS + SPACE_AND_TIME
