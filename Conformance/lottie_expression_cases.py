"""Small Lottie files for the expressions and effects that lottie-web can vouch for.

It cannot for the loops by duration and "continue", which the tests check against formulas.
"""

from lottie_cases import (
    BLUE,
    GREEN,
    Object,
    box,
    fill,
    group,
    item,
    layer,
    oval,
    placed,
    polygon,
    still,
    stroke,
)

EASING = {"o": {"x": 0.3, "y": 0.1}, "i": {"x": 0.8, "y": 0.8}}
PLACES = [(4, [60, 60]), (7, [90, 80]), (9, [80, 100])]
KEYED: Object = {"a": 1, "k": [{"t": frame, "s": place, **EASING} for frame, place in PLACES]}
OUTLINE = polygon((30, 40), (170, 60), (120, 170), (50, 120))


def scripted(keyframes: Object, result: str) -> Object:
    return keyframes | {"x": f"var $bm_rt;\n$bm_rt = {result};"}


def effect(kind: int, *values: object) -> Object:
    controls = [
        {
            "ty": 2 if isinstance(value, list) else 0,
            "nm": f"c{index}",
            "ix": index + 1,
            "v": still(value),
        }
        for index, value in enumerate(values)
    ]
    return {"ty": kind, "nm": "it", "np": len(values) + 2, "en": 1, "ef": controls}


RIG = [
    layer(
        group(item("sh", {"nm": "line"}, ks=still(OUTLINE)), stroke()) | {"nm": "all", "np": 2},
        nm="arm",
        ind=2,
        parent=3,
        ef=[effect(5, 35)],
        ks=placed(p=KEYED, a=[60, 60], r=20, s=[80, 60]),
    ),
    layer(nm="base", ind=3, ks=placed(p=[30, 0], r=10)),
]


def at(position: str) -> list[Object]:
    """A box whose position has an expression, above the layers that it can read."""
    return [layer(box(0, 0, 40), fill(), ind=1, ks=placed(p=scripted(KEYED, position))), *RIG]


ARM = "thisComp.layer('arm')"
LINE = f"{ARM}.content('all').content('line').path"
POSITIONS = {
    **{f"loop-out-{kind}": f"loopOut('{kind}')" for kind in ["cycle", "pingpong", "offset"]},
    "loop-out-last-key": "loopOut('cycle', 1)",
    "loop-in": "loopIn('pingpong')",
    "delay": f"sum({ARM}.transform.position.valueAtTime(sub(time, 0.3)), [40, 20])",
    "velocity": "sum(value, mul(velocityAtTime(sub(time, 0.05)), 0.2))",
    "keys": "[key(2).value[0], mul(nearestKey(time).time, mul(numKeys, 60))]",
    "interpolation": "[linear(time, 0.5, 1.5, 30, 170), ease(time, 0, 2, 30, 170)]",
    "vectors": "sum(mul(normalize(value), length(value, [0, 30])), [clamp(time * 50, 20, 60), 0])",
    "control": f"[mul({ARM}.effect('it')('c0'), 3), {ARM}.effect('it')(1)]",
    "to-comp": f"{ARM}.toComp([120, 170])",
    "from-comp": f"{ARM}.fromComp([120, 110])",
    "point-on-path": f"{LINE}.pointOnPath(div(time, 2))",
}
CORNERS = "[[20, 20], [180, 40], [mul(time, 90), 180]]"
COLORS = [group(oval(70, 80), fill(GREEN)), group(box(120, 120), fill(BLUE))]
MASK = {"mode": "n", "pt": still(OUTLINE), "o": still(100), "x": still(0), "inv": False}
# All colours, and then red, green, blue and alpha.
LEVELS = [1, 0, 0, 0.1, 0.8, 1.5, 0, 1, 0, 0, 0, 1, 1, 0.3, 1] + [0, 0, 0, 1, 1, 0, 1] * 3

CASES: dict[str, list[Object]] = {
    **{name: at(position) for name, position in POSITIONS.items()},
    "create-path": [
        layer(
            item("sh", ks=scripted(still(OUTLINE), f"createPath({CORNERS}, [], [], true)")), fill()
        )
    ],
    "hsl": [
        layer(
            box(),
            fill() | {"c": scripted(still([1, 0, 0, 1]), "hslToRgb([div(time, 2), 0.8, 0.4, 1])")},
        )
    ],
    "levels": [layer(*COLORS, ef=[effect(24, *LEVELS)])],
    "set-matte": [
        layer(*COLORS, ind=1, ef=[effect(28, 2, 4, 0)]),
        layer(oval(), fill(), ind=2, hd=True),
    ],
    "stroke-effect": [
        layer(
            *COLORS,
            hasMask=True,
            masksProperties=[MASK],
            ef=[effect(22, 1, 1, 1, [1, 0, 0, 1], 4, 1, 1, 0, 100, 1, 1)],
        )
    ],
}
