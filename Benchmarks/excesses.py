"""Files that pass a limit in the costliest ways that we know.

Each is heavy in one kind of work, so the time to its refusal shows whether that is priced right.
"""

import base64
import gzip
import json
import struct
import zlib
from collections.abc import Callable

Keys = dict[str, object]
Maker = Callable[[], bytes]

FADE: Keys = {"keyPath": "opacity", "from": 0, "to": 1, "duration": 1}
DOT: Keys = {
    "size": [4, 4],
    "position": ["${index * 2}", "${index % 7}"],
    "backgroundColor": "red",
    "cornerRadius": 2,
    "animations": [FADE | {"beginTime": "${index * 0.01}"}],
}
SWITCH: Keys = {
    "states": {
        "off": {"on": {"tap": "on"}},
        "on": {"set": {"self": {"opacity": 0.5}}, "on": {"tap": "off"}},
    },
    "actions": {"opacity": {"duration": 0.2}},
}


def packed(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def scene(layers: list[Keys], **keys: object) -> Maker:
    return lambda: packed({"size": [200, 200], "duration": 1, "layers": layers} | keys)


def crowd(layer: Keys, **keys: object) -> Maker:
    """A million of the layer."""
    return scene([{"repeat": "${5000}"} | layer] * 200, **keys)


def keyframes(key_path: str, value: object, **keys: object) -> Maker:
    return crowd(keys | {"animations": [{"keyPath": key_path, "values": [value] * 200}]})


def eased(timing: object) -> Maker:
    return crowd({"animations": [FADE | {"timing": timing}] * 20})


def script(layers: list[Keys], *steps: Keys) -> Maker:
    return scene(layers, timeline=list(steps) * (100_000 // len(steps)))


def nested(depth: int, core: Keys) -> Keys:
    return core if depth == 0 else {"name": "shell", "sublayers": [nested(depth - 1, core)]}


def echoes(depth: int) -> Keys:
    """Replicators in one another, which grow from a single copy."""
    growth = {"keyPath": "instanceCount", "to": 2}
    keys: Keys = {"type": "replicator", "instanceDelay": 0.1, "animations": [growth]}
    return keys | {"sublayers": [echoes(depth - 1)]} if depth else {}


def chain(length: int, first: Keys, link: Callable[[str], Keys]) -> Keys:
    return {"c0": first} | {f"c{i + 1}": link(f"c{i}") for i in range(length)}


def filled(start: str, item: str, size: int, end: str) -> Maker:
    return lambda: (start + item * (size // len(item)) + end).encode()


def picture(side: int) -> Keys:
    """A layer with a black PNG of one bit a pixel."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    rows = chunk(b"IDAT" + zlib.compress(bytes(side * (1 + (side + 7) // 8))))
    file = b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND")
    return {"type": "image", "contents": "data:image/png;base64," + base64.b64encode(file).decode()}


NUMBERS = [
    "opacity",
    "cornerRadius",
    "borderWidth",
    "zPosition",
    "anchorPointZ",
    "shadowRadius",
    "blur",
    "speed",
]
PARTS = [
    f"transform.{part}.{axis}" for part in ("scale", "rotation", "translation") for axis in "xyz"
]
MANY = {"name": "a", "repeat": 2000}
ONE: Keys = {"name": "a", "size": [99, 99]}
HEAD = '{"size":[9,9],"duration":1e9,"x-notes":['

SCENES: dict[str, Maker] = {
    "empty layers": crowd({}),
    "animated layers": crowd(DOT),
    "named layers": crowd({"name": "a long name for a layer"}),
    "deep layers": scene([nested(120, {"repeat": "${5000}"} | DOT | {"name": "a"})] * 40),
    "many keys": crowd(dict.fromkeys(NUMBERS + PARTS, 1)),
    "many live keys": crowd(dict.fromkeys(NUMBERS + PARTS, "${self.width / 200}")),
    "animations": crowd({"animations": [FADE] * 200}),
    "springs": eased("bouncy"),
    "slow springs": eased({"spring": {"damping": 300, "stiffness": 10}}),
    "Bézier curves": eased("cubic-bezier(0.1, 0.7, 1, 0.1)"),
    "numbers": keyframes("opacity", 1),
    "points": keyframes("position", [1, 2]),
    "angles": keyframes("transform.rotation", "90deg"),
    "transforms": keyframes("transform", {"scale": 2, "rotation": "9deg"}),
    "named colours": keyframes("backgroundColor", "systemBlue"),
    "CSS colours": keyframes("backgroundColor", "oklch(0.7 0.2 50)"),
    "short expressions": keyframes("opacity", "${1}"),
    "long expressions": keyframes("opacity", "${" + "index*0+" * 100 + "1}"),
    "words in expressions": keyframes("backgroundColor", "${mix('red','#00f',0.5)}"),
    "shapes": keyframes("path", {"rect": [0, 0, 9, 9], "cornerRadius": 2}, type="shape"),
    "path data": crowd({"type": "shape", "path": "M0 0" + "c1.5 2.5 3.5 4.5 5.5 6.5" * 500}),
    "arcs": crowd({"type": "shape", "path": "M0 0" + "a5 5 0 1 1 3 4" * 500}),
    "motion paths": crowd(
        {"animations": [{"keyPath": "position", "path": "M0 0" + "q1 2 3 0" * 99}]}
    ),
    "labels": crowd({"type": "text", "string": "Row ${index}"}),
    "long texts": crowd({"type": "text", "string": "Wörter und Sätze. " * 50}),
    "emitters": crowd(
        {"type": "emitter", "emitterCells": [{"name": "a", "lifetime": 1, "contents": {}}]}
    ),
    "paced splines": crowd(
        {
            "animations": [
                {
                    "keyPath": "position",
                    "values": [[1, 2], [3, 5]] * 50,
                    "calculationMode": "cubicPaced",
                }
            ]
        }
    ),
    "replicators": crowd({"type": "replicator", "instanceCount": 100, "sublayers": [{}]}),
    "params": crowd({"params": {f"p{i}": i for i in range(50)}}),
    "live params": crowd({"params": {"p0": 1} | {f"p{i + 1}": f"${{p{i}}}" for i in range(50)}}),
    "data": crowd({"params": {"a": "${rows}"}}, params={"rows": [{"x": 1, "y": "a"}] * 500}),
    "sums of data": crowd({"zPosition": "${max(rows)}"}, params={"rows": list(range(50_000))}),
    "animations as data": crowd({"animations": "${list}"}, params={"list": [FADE] * 50}),
    "doubled components": scene(
        [{"use": "c20"}],
        components=chain(20, DOT | {"repeat": 1}, lambda c: {"sublayers": [{"use": c}] * 2}),
    ),
    "chained components": crowd({"use": "c90"}, components=chain(90, {}, lambda c: {"use": c})),
    "empty repeats": crowd({"sublayers": [{"repeat": 0, "sublayers": [{"name": "a"}] * 500}]}),
    "warnings": crowd({"opacity": 2}),
    "errors": crowd({"backgroundColor": "reed", "opactiy": 1}),
    "states": scene([{"repeat": 9000} | SWITCH], duration=1e9),
    "many states": scene(
        [{"repeat": 2000, "states": {f"s{i}": {"on": {"tap": "s0"}} for i in range(500)}}]
    ),
    "steps": script([ONE], {"set": {"a": {"opacity": 0}}}, {"set": {"a": {"opacity": 1}}}),
    "steps on many layers": script([MANY], {"hide": "a"}, {"show": "a"}),
    "steps that set many layers": script([MANY], {"set": {"a": {"opacity": 0}}}),
    "few steps on many layers": scene([MANY], timeline=[{"hide": "a"}, {"show": "a"}] * 200),
    "taps": script([ONE | SWITCH], {"tap": "a"}),
    "taps among many layers": scene([MANY | SWITCH], timeline=[{"tap": [9, 9]}] * 3000),
    "done events": scene(
        [
            {
                "states": {
                    "a": {"on": {"done": "b"}, "set": {"self": {"opacity": 0}}},
                    "b": {"on": {"done": "a"}},
                },
                "actions": {"*->*": {"duration": 0.0001}},
            }
        ],
        duration=1000,
    ),
    "inferring a duration": lambda: packed({"size": [9, 9], "layers": [echoes(40)]}),
    "missing characters": scene(
        [{"type": "text", "string": "".join(map(chr, range(0x20000, 0x29000)))}]
    ),
    "accented names": crowd({"name": "e\u0301" * 300, "params": {"e\u0301" * 300: 1}}),
    "formats": crowd({"zPosition": "${count(format(1, p))}"}, params={"p": "#" * 100_000}),
    "data in a text": scene(
        [{"type": "text", "string": "${rows}" * 5000}], params={"rows": [0] * 200_000}
    ),
    "lookups": crowd(
        {"opacity": "${table.k19999 + index}"},
        params={"table": {f"k{i}": 1 for i in range(20_000)}},
    ),
    "long actions": script([ONE | {"actions": {"onOrderOut": [FADE] * 9000}}], {"hide": "a"}),
    "long lists": scene([{"repeat": 99, "type": "shape", "lineDashPattern": [1] * 800_000}]),
    "advice": crowd({"use": "z" * 64}, components={f"{'y' * 99}{i}": {} for i in range(20_000)}),
    "resuming": scene(
        [{"name": "a", "repeat": 300}],
        timeline=[{"id": "p", "hide": "a"}]
        + [{"at": 0.01, "scrub": "p", "to": 0.99}, {"at": 0.01, "continue": "p"}] * 500,
    ),
    "taps on a morphing path": scene(
        [
            {
                "type": "shape",
                "animations": [
                    {"keyPath": "path", "to": "M0 0" + "h1v1" * 25_000, "duration": 1e5}
                ],
            }
        ],
        timeline=[{"tap": [9, 9]}] * 1000,
    ),
    "images": lambda: scene([picture(side) for side in (2000, *range(11_000, 11_005))])(),
    "a file of numbers": filled(HEAD, "0,", 9 << 20, "0]}"),
    "a file of long numbers": filled(HEAD, "0.12345678901234567,", 30 << 20, "0]}"),
    "a file of objects": filled(HEAD, '{"a":[]},', 12 << 20, "0]}"),
    "a file of words": filled(HEAD, '"twenty-two ünïcodes",', 50 << 20, "0]}"),
    "the largest file": filled(HEAD, '"twenty-two ünïcodes",', 230 << 20, "0]}"),
    "a file too large": filled(HEAD, " ", 257 << 20, "0]}"),
}


def still(value: object) -> Keys:
    return {"a": 0, "k": value}


def lottie(layers: list[Keys], **keys: object) -> Maker:
    """Its length is past the limit on frames, in case that all else is within the limits."""
    head = {"v": "5.7.0", "fr": 30, "ip": 0, "op": 1e9, "w": 200, "h": 200}
    return lambda: packed(head | {"layers": layers} | keys)


def shapes(items: list[Keys]) -> Keys:
    return {"ty": 4, "ip": 0, "op": 99, "ks": {}, "shapes": items}


def moving(*values: object) -> Keys:
    ease = {"i": {"x": 0.3, "y": 1}, "o": {"x": 0.7, "y": 0}}
    return {"a": 1, "k": [{"t": t, "s": value} | ease for t, value in enumerate(values)]}


def words(text: str) -> Keys:
    return {"ty": 5, "t": {"d": {"k": [{"s": {"f": "f", "s": 9, "t": text}}]}}}


def zigzag(count: int) -> list[Keys]:
    return [{"v": [[i % 97, i % 89] for i in range(count)]}]


def morphing(keyframes: list[Keys]) -> Maker:
    timed = [keyframe | {"t": t} for t, keyframe in enumerate(keyframes)]
    return lottie([shapes([{"ty": "sh", "ks": {"k": timed}}, FILL])])


WILD: Keys = {"o": {"x": 0.3, "y": [-1, -2, -3]}, "i": {"x": 0.6, "y": [2, 3, 4]}}
BOX: Keys = {"ty": "rc", "p": still([9, 9]), "s": still([5, 5]), "r": still(1)}
FILL: Keys = {"ty": "fl", "c": still([1, 0, 0]), "o": still(100)}
STAR: Keys = {"ty": "sr", "pt": still(10_000), "or": still(40), "ir": still(20), "os": still(9)}
OUTLINE = {key: [[12.345, -67.891]] * 100 for key in "vio"}
SPOKES: Keys = {"ty": "rp", "c": still(8), "tr": {"r": still(21)}}
MERGE = [BOX | {"s": still([90, 2])}, SPOKES, {"ty": "mm", "mm": 5}, FILL]
LEVELS = [
    {"id": f"{i}", "layers": [{"ty": 0, "refId": f"{i - 1}"}] * 2 if i else [shapes([BOX, FILL])]}
    for i in range(30)
]

LOTTIES: dict[str, Maker] = {
    "Lottie layers": lottie([{"ty": 3}] * 190_000),
    "Lottie shape layers": lottie([shapes([BOX, FILL])] * 35_000),
    "Lottie shapes": lottie([shapes([BOX] * 80_000)]),
    "Lottie groups": lottie([shapes([{"ty": "gr", "it": [{"ty": "tr"}]}] * 120_000)]),
    "Lottie keyframes": lottie([shapes([BOX | {"p": moving(*[[1, 2]] * 500)}] * 300)]),
    "Lottie vertices": lottie([shapes([{"ty": "sh", "ks": still(OUTLINE)}] * 3500)]),
    "Lottie holds": morphing([{"s": zigzag(50_000)}, *[{}] * 50_000, {"s": zigzag(3)}]),
    "Lottie overshoots": morphing([WILD | {"s": zigzag(2000)}, WILD | {"s": zigzag(3)}] * 280),
    "Lottie stars": lottie([shapes([STAR, FILL])] * 1000),
    "Lottie repeaters": lottie([shapes([BOX, FILL, {"ty": "rp", "c": still(1000)}])] * 1000),
    "Lottie precomps": lottie([{"ty": 0, "refId": "29"}], assets=LEVELS),
    "Lottie texts": lottie([words("Wörter und Sätze. " * 50)] * 1000),
    "Lottie labels": lottie([words("a")] * 40_000),
    "Lottie merges": lottie([shapes(MERGE)] * 5000),
    "Lottie fills": lottie([shapes([STAR] + [FILL] * 100)] * 9),
    "Lottie tints": lambda: lottie(
        [{"ty": 2, "refId": "a", "ef": [{"ty": 21}]}] * 60,
        assets=[{"id": "a", "p": picture(2000)["contents"]}],
    )(),
    "a chain of archives": lambda: gzip.compress(b"") * 4_000_000,
    "an archive": lambda: gzip.compress(bytes(300 << 20), 1),
    "a full archive": lambda: gzip.compress(
        filled(HEAD, '"twenty-two letters",', 127 << 20, "0]}")(), 1
    ),
}

TABLES: dict[str, Maker] = {
    "rows": filled("a\n", "1\n", 1 << 20, ""),
    "cells": filled(
        "a" + "".join(f",x-{i}" for i in range(99)) + "\n", "1," * 99 + "1\n", 9 << 20, ""
    ),
    "long cells": filled("a,x-b\n", "1," + "word " * 100 + "\n", 70 << 20, ""),
    "quoted cells": filled("a,x-b\n", '1,"' + 'a ""b"" ' * 60 + '"\n', 50 << 20, ""),
    "Cyrillic cells": filled("a,x-b\n", '1,"' + "слово " * 20 + '"\n', 15 << 20, ""),
    "one quoted cell": filled('a,x-b\n1,"', "A", 48 << 20, '"\n' + "1,2\n" * 100_001),
    "a huge table": filled("a\n", "1", 250 << 20, ""),
}

COMMENT = "<!-- animrender named.json -->\n"


def page(text: str) -> Maker:
    """Nearly the longest page, with too many comments at its end."""
    return lambda: (text * (8_000_000 // len(text.encode())) + COMMENT * 1001).encode()


PAGES: dict[str, Maker] = {
    "lines": filled("", "word\n", 7 << 20, ""),
    "long lines": filled("", "`word` " * 30 + "\n", 250 << 20, ""),
    "comments": filled("", COMMENT, 7 << 20, ""),
    "nested lists": page("".join("  " * depth + "- a\n" for depth in range(2800))),
    "brackets": page("<" * 999 + "\n"),
    "marks": page(("a" + "\u0301\u0316" * 16) * 99 + "\n"),
    "marks in comments": page("<!--animrender" + "\u0301\u0316" * 16 + " and words -->\n"),
    "short lines": lambda: ("<!--é\n" * 999_000 + COMMENT).encode(),
    "late comments": page("`word` " * 99 + "\n"),
}
