"""Small Lottie files, one for each feature that a peer can vouch for.

Neither can for merges, for the roundness of a star, for trims and dashes along slants and curves
(they estimate lengths) or for the four blend modes that mix hue and luminosity. The tests check
those against formulas.
"""

Object = dict[str, object]

RED, GREEN, BLUE = [0.9, 0.2, 0.1], [0.1, 0.7, 0.3], [0.1, 0.3, 0.9]


def still(value: object) -> Object:
    return {"a": 0, "k": value}


def moving(start: object, end: object, **first: object) -> Object:
    easing = {"o": {"x": 0.4, "y": 0}, "i": {"x": 0.6, "y": 1}}
    values = [value if isinstance(value, list) else [value] for value in (start, end)]
    return {"a": 1, "k": [{"t": 0, "s": values[0], **easing, **first}, {"t": 20, "s": values[1]}]}


def properties(**values: object) -> Object:
    """A trailing underscore gets a key past Python's own words."""
    return {k.rstrip("_"): v if isinstance(v, dict) else still(v) for k, v in values.items()}


def placed(**values: object) -> Object:
    defaults: Object = {"a": [0, 0], "p": [0, 0], "s": [100, 100], "r": 0, "o": 100}
    return properties(**(defaults | values))


def item(kind: str, plain: Object | None = None, **values: object) -> Object:
    return {"ty": kind, **(plain or {}), **properties(**values)}


def layer(*shapes: Object, **keys: object) -> Object:
    return {"ty": 4, "ip": 0, "op": 20, "st": 0, "ks": placed(), "shapes": list(shapes), **keys}


def group(*items: Object, **transform: object) -> Object:
    return {"ty": "gr", "it": [*items, {"ty": "tr", **placed(**transform)}]}


def polygon(*points: tuple[int, int], closed: bool = True) -> Object:
    handles = [[0, 0]] * len(points)
    return {"c": closed, "v": [list(point) for point in points], "i": handles, "o": handles}


def fill(color: list[float] = RED, rule: int = 1) -> Object:
    return item("fl", {"r": rule}, c=color, o=100)


def stroke(**plain: object) -> Object:
    return item("st", {"lc": 1, "lj": 1, "ml": 4, **plain}, c=BLUE, o=100, w=6)


def box(x: int = 100, y: int = 100, side: int = 90, radius: int = 0, way: int = 1) -> Object:
    return item("rc", {"d": way}, p=[x, y], s=[side, side * 0.8], r=radius)


def oval(x: int = 100, y: int = 100, side: int = 110, way: int = 1) -> Object:
    return item("el", {"d": way}, p=[x, y], s=[side, side * 0.8])


def star(kind: int, roundness: int = 0) -> Object:
    tips = {"or_": 80, "os": roundness} | ({"ir": 35, "is_": roundness} if kind == 1 else {})
    return item("sr", {"sy": kind, "d": 1}, p=[100, 100], pt=5, r=moving(0, 50), **tips)


def trim(mode: int = 1, offset: object = 0) -> Object:
    return item("tm", {"m": mode}, s=10, e=moving(20, 90), o=offset)


def gradient(kind: int, table: list[float], **values: object) -> Object:
    stops = {"t": kind, "r": 1, "g": {"p": 2, "k": still(table)}}
    return item("gf", stops, o=100, s=[100, 100], e=[170, 100], **values)


def mask(mode: str, x: int, inverted: bool = False, opacity: int = 100) -> Object:
    path = polygon((x, 30), (x + 90, 50), (x + 50, 170))
    return {"mode": mode, "inv": inverted, **properties(pt=still(path), o=opacity, x=0)}


def masked(*masks: Object) -> list[Object]:
    return [layer(box(side=170), fill(), hasMask=True, masksProperties=list(masks))]


def repeater(order: int, offset: int = 0) -> Object:
    step = placed(p=[22, 8], r=moving(0, 15), s=[90, 90]) | properties(so=100, eo=100)
    return item("rp", {"m": order, "tr": step}, c=5, o=offset)


def precomp(**keys: object) -> list[Object]:
    return [layer(ty=0, refId="inner", w=150, h=120, ks=placed(p=[20, 30]), **keys)]


def effect(kind: int, *values: object) -> list[Object]:
    controls = [{"ty": 2 if isinstance(v, list) else 0, "v": still(v)} for v in values]
    return [layer(box(), fill(), oval(), fill(BLUE), ef=[{"ty": kind, "en": 1, "ef": controls}])]


RAMP = [0, *RED, 1, *BLUE]
CURVED = moving([30, 150], [170, 60], to=[0, -120], ti=[-20, 90])
ARROW = [box(0, 0, 30), fill(), oval(20, 0, 12), fill(BLUE)]
ASSETS = [
    {"id": "inner", "layers": [layer(oval(0, 60), fill(), ks=placed(p=moving([0, 0], [150, 0])))]}
]
DASHES = [{"n": n, "v": v} for n, v in [("d", still(14)), ("g", still(8)), ("o", moving(0, 30))]]
SPLIT = {"s": True, "x": moving(30, 170), "y": moving(150, 60)}
BENT = polygon((30, 160), (90, 40), (170, 150)) | {"o": [[0, -60], [40, 0], [0, 0]]}

CASES: dict[str, list[Object]] = {
    "rectangle-start": [
        layer(box(), box(side=150, radius=20), box(side=40, way=3), trim(), stroke())
    ],
    "ellipse-start": [
        layer(oval(), oval(side=60, way=3), trim(offset=moving(-200, 300)), stroke())
    ],
    "star": [layer(star(1), stroke(), fill())],
    "polygon": [layer(star(2), stroke()), layer(star(2, 50), fill())],
    "sequential-trim": [layer(box(60, 60, 60), group(oval(140, 140, 70)), trim(2, 40), stroke())],
    "morph": [layer(item("sh", ks=moving(polygon((30, 160), (60, 40), (120, 150)), BENT)), fill())],
    "fill-rules": [
        layer(box(), oval(130), fill(rule=2)),
        layer(box(side=170), oval(way=3), fill(BLUE)),
    ],
    "dashes": [layer(box(side=140), stroke(d=DASHES))],
    "joins": [layer(star(1), stroke(lj=3)), layer(box(side=170), stroke(lj=2, lc=2))],
    "outer-style": [layer(group(box(0, 0), p=[100, 100], s=[150, 60], r=20), stroke(), fill())],
    "skew": [layer(group(box(0, 0), fill(), p=[100, 100], sk=moving(0, 40), sa=0))],
    "spatial-keys": [layer(*ARROW, ks=placed(p=CURVED))],
    "auto-orient": [layer(*ARROW, ao=1, ks=placed(p=CURVED))],
    "split-position": [layer(*ARROW, ks=placed(p=SPLIT))],
    "hold": [layer(*ARROW, ks=placed(p=moving([50, 50], [150, 150], h=1)))],
    "parent": [
        layer(*ARROW, parent=2, ks=placed(p=[40, 0])),
        layer(ty=3, ind=2, ks=placed(p=[100, 100], o=0, r=moving(0, 90))),
    ],
    "layer-opacity": [layer(box(), fill(), oval(130), fill(BLUE), ks=placed(o=50))],
    "linear-gradient": [layer(box(side=300), gradient(1, [*RAMP, 0, 1, 0.5, 0.2, 1, 0.9]))],
    "radial-highlight": [layer(box(side=180), gradient(2, RAMP, h=60, a=moving(0, 120)))],
    "repeater-below": [layer(box(40, 40, 50), stroke(), fill(), repeater(1))],
    "repeater-above": [layer(box(40, 40, 50), stroke(), fill(), repeater(2, offset=1))],
    "round-corners": [layer(star(1), item("rd", r=12), fill())],
    "mask-add": masked(mask("a", 20), mask("a", 70)),
    "mask-subtract": masked(mask("a", 20), mask("s", 70)),
    "mask-subtract-first": masked(mask("s", 20)),
    "mask-intersect": masked(mask("a", 20), mask("i", 50)),
    "mask-difference": masked(mask("a", 20), mask("f", 50)),
    "mask-inverted": masked(mask("a", 20, inverted=True)),
    "mask-opacity": masked(mask("a", 20, opacity=50)),
    "precomp": precomp(),
    "precomp-start": precomp(st=4, ip=4),
    "precomp-stretch": precomp(sr=0.5, op=10),
    "time-remap": precomp(tm=moving(1.5, 0.5, h=1)),
    "solid": [layer(ty=1, sw=120, sh=80, sc="#3080ff", ks=placed(p=[60, 20], r=20))],
    "fill-effect": effect(21, 0, 0, [*GREEN, 1], 0, 0, 0, 1),
    "tint-effect": effect(20, [0, 0, 0.4, 1], [1, 1, 0, 1], 80),
    "blur-effect": effect(29, 12, 1, 0),
    "blur-effect-level": effect(29, 16, 2, 0),
    "drop-shadow": effect(25, [0, 0, 0, 1], 128, 135, 12, 10, 0),
}
CASES |= {
    f"matte-{mode}": [layer(oval(), fill([0.6, 0.6, 0.6]), td=1), layer(box(130), fill(), tt=mode)]
    for mode in range(1, 5)
}
CASES |= {
    f"blend-{mode}": [layer(oval(), fill(GREEN), bm=mode), layer(box(130), fill())]
    for mode in [*range(1, 12), 16]
}


def animation(layers: list[Object]) -> Object:
    facts: Object = {"v": "5.7.0", "w": 200, "h": 200, "fr": 10, "ip": 0, "op": 20}
    return facts | {"assets": ASSETS, "layers": layers}
