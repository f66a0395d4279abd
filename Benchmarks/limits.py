"""An input just past each limit is refused soon, by a message that gives the limit's number."""

import json
import re
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

from large_inputs import Keys, scene
from report import check, print_table
from timing import measure

SOURCE = Path(__file__).parent.parent / "Sources" / "Errors" / "Limits.swift"
MOST_SECONDS = 5


def declared_limits() -> dict[str, int]:
    found = re.findall(r"static let (\w+) = ([\d_]+)(?: << (\d+))?", SOURCE.read_text())
    return {name: int(number) << int(shift or 0) for name, number, shift in found}


def png_header(side: int) -> bytes:
    """It claims a size and holds no pixels, which is found only when it is decoded."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


def calls(folder: Path) -> dict[str, Callable[[int], list[str]]]:
    """For each limit, a function that writes an input past it and gives the command's words."""

    def write(name: str, text: str) -> str:
        (folder / name).write_text(text)
        return str(folder / name)

    def render(layers: list[Keys], **keys: object) -> list[str]:
        return [write("past.json", json.dumps(scene(layers, **keys)))]

    def replicated(count: int, layer: Keys) -> Keys:
        return {"type": "replicator", "instanceCount": count, "sublayers": [layer]}

    def images(limit: int) -> list[str]:
        side = 16_000
        names = [f"{index}.png" for index in range(limit // side**2 + 1)]
        for name in names:
            (folder / name).write_bytes(png_header(side))
        # Drawn smaller, they would be decoded smaller.
        return render(
            [{"type": "image", "contents": n, "contentsGravity": "center"} for n in names]
        )

    def changes(limit: int) -> list[str]:
        steps = [{"set": {"a": {"opacity": i % 2}}} for i in range(limit // 1000 + 2)]
        return render([{"name": "a", "repeat": 1000}], timeline=steps, duration=len(steps))

    def birth_rate(limit: int) -> list[str]:
        """This is a warning, which `--strict` makes an error."""
        wave = {"keyPath": "birthRate", "to": 2, "repeatCount": "infinite"}
        cell = {"birthRate": 1, "lifetime": 1, "contents": {}}
        emitter: Keys = {"type": "emitter", "emitterCells": [cell], "animations": [wave]}
        return [*render([emitter]), "--time", str(limit + 1), "--strict"]

    def export(limit: int) -> list[str]:
        # Each of the path's segments has six numbers, which are looked at 120 times a second.
        paths = ["M0 0" + f"h{step}v1" * 25_000 for step in (1, 2)]
        morph = {"keyPath": "path", "from": paths[0], "to": paths[1], "duration": 2 * limit / 36e6}
        shape: Keys = {"type": "shape", "animations": [morph]}
        return [*render([shape]), "-o", str(folder / "past.svg")]

    def expression(source: str) -> list[str]:
        """This is a warning too."""
        layer = {"ty": 3, "ks": {"r": {"k": 0, "x": source}}}
        file = {"w": 9, "h": 9, "fr": 1, "op": 1, "layers": [layer]}
        return [write("past.json", json.dumps(file)), "--strict"]

    dot: Keys = {"size": [1, 1], "backgroundColor": "red"}
    zigzag: Keys = {"type": "shape", "path": "M0 0" + "h1v1" * 5000}
    return {
        "fileBytes": lambda n: [write("past.json", " " * (n + 1))],
        "exportedValues": export,
        "values": lambda n: [write("past.json", '{"size": [9, 9], "x-a": [' + "0," * n + "0]}")],
        "expandedValues": lambda n: render(
            [{"repeat": 1001, "animations": [{"keyPath": "opacity", "values": [0] * (n // 1000)}]}]
        ),
        "computedValues": lambda n: render([], params={"a": [0] * n}),
        "nesting": lambda n: [write("past.json", '{"layers": ' + "[" * n + "]" * n + "}")],
        "layers": lambda n: render([{"repeat": n // 1000 + 1, "sublayers": [{"repeat": 1000}]}]),
        "drawnLayers": lambda n: render([replicated(n // 1000 + 1, replicated(1000, dot))]),
        "timelineChanges": changes,
        "birthRateSeconds": birth_rate,
        "pathSegments": lambda n: render([replicated(n // 10_000 + 1, zigzag)]),
        "segmentsOfOnePath": lambda n: render([{"type": "shape", "path": "M0 0" + "h1" * (n + 1)}]),
        "textBytes": lambda n: render([{"type": "text", "string": "a" * (n + 1)}]),
        "nameBytes": lambda n: render([{"name": "a" * (n + 1)}]),
        "combiningMarks": lambda n: render([{"name": "a" + "\u0301" * (n + 1)}]),
        "params": lambda n: render([], params={f"p{i}": i for i in range(n + 1)}),
        "frames": lambda n: render([], fps=10, duration=n // 10 + 1),
        "pixelsOnASide": lambda n: render([], size=[n + 1, 1]),
        "imagePixels": images,
        "expressionMilliseconds": lambda _: expression("for (;;);"),
        "expressionBytes": lambda _: expression("for (s = 'x'; ; s += s) s.indexOf('y')"),
        "expressionLength": lambda n: expression(f"createPath(Array({n + 1}).fill([0, 0]))"),
        "dataRows": lambda n: [
            *render([], params={"a": 1}),
            "--data",
            write("past.csv", "a\n" + "1\n" * (n + 1)),
        ],
        "pageBytes": lambda n: ["docs", write("past.md", "a" * (n + 1))],
    }


def run(binary: str, folder: Path) -> bool:
    rows, makers, are_named, slowest = [], calls(folder), True, 0.0
    for name, limit in declared_limits().items():
        # JavaScriptCore reserves addresses that it never uses, so there the peak is the only cap.
        address_gib = 8 if name.startswith("expression") else 4
        usage = measure([binary, *makers[name](limit)], 2 * MOST_SECONDS, address_gib)
        errors = " ".join(re.findall(r": error: (.*)", usage.errors)).replace(",", "")
        spelled = rf"\b{limit}\b|\b{limit >> 20} MiB"
        is_named = usage.status == 1 and re.search(spelled, errors) is not None
        if not is_named:
            print(f"{name}: status {usage.status}: {usage.errors[:300]}")
        are_named &= is_named and usage.megabytes < 4000
        slowest = max(slowest, usage.seconds)
        rows.append([name, f"{limit:,}", f"{usage.seconds:.2f}", f"{usage.megabytes:.0f}"])
    print_table("Just past each limit", ["limit", "number", "s", "MB"], rows)
    return all(
        [
            check("each refusal names its limit, under a cap of 4 GB", are_named),
            check(f"each refusal comes within {MOST_SECONDS} s", slowest < MOST_SECONDS),
        ]
    )
