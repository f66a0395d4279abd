"""Holds the JSON Schema to the jsonschema package, and to what `validate` says.

Usage: scene_schema.py ANIMRENDER
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from jsonschema import Draft202012Validator

from report import check

PROJECT = Path(__file__).parent.parent
COMMENT_OR_STRING = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*')
MISTAKES: list[dict[str, object]] = [
    {"size": [1]},
    {"fsp": 3},
    {"layers": [{"opactiy": 1}]},
    {"layers": [{"opacity": "half"}]},
    {"layers": [{"type": "circle"}]},
    {"layers": [{"mask": {"sublayers": [{"position": 3}]}}]},
    {"layers": [{"transform": {"rotation": "90"}}]},
    {"layers": [{"animations": [{"keyPath": "opactiy", "to": 1}]}]},
    {"layers": [{"animations": [{"keyPath": "opacity", "to": 1, "timing": "bouncey"}]}]},
    {"layers": [{"states": {"on": {"set": {"self": {"alpha": 1}}}}}]},
    {"layers": [{"size": ["wide", 4]}]},
    {"layers": [{"padding": [1, 2, 3]}]},
    {"layers": [{"type": "text", "string": [{"string": "a", "bold": True}]}]},
    {"layers": [{"type": "text", "animations": [{"keyPath": "opacity", "to": 0, "per": "page"}]}]},
    {"timeline": [{"at": "soon"}]},
]


def shipped() -> Iterator[tuple[str, object]]:
    """The scenes and libraries, and the examples of the manual."""
    texts = [(path.name, path.read_text()) for path in sorted(PROJECT.glob("scenes/**/*.json"))]
    for page in [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]:
        texts += [
            (page.name, text) for text in re.findall(r"```json\n(.*?)```", page.read_text(), re.S)
        ]
    for name, text in texts:
        yield name, json.loads(COMMENT_OR_STRING.sub(lambda found: found[1] or "", text))


def undescribed(part: object) -> Iterator[str]:
    if isinstance(part, dict):
        if part.get("additionalProperties") is False:
            yield from (
                key for key, form in part["properties"].items() if "description" not in form
            )
        part = list(part.values())
    if isinstance(part, list):
        for inner in part:
            yield from undescribed(inner)


def main() -> int:
    binary = sys.argv[1]
    schema = json.loads(subprocess.check_output([binary, "schema"]))
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)

    scenes = list(shipped())
    refused = [name for name, scene in scenes if not validator.is_valid(scene)]
    missed = []
    for mistake in MISTAKES:
        scene = {"size": [9, 9], **mistake}
        reading = subprocess.run(
            [binary, "validate", "-"], input=json.dumps(scene).encode(), capture_output=True
        )
        if validator.is_valid(scene) or reading.returncode != 1:
            missed.append(mistake)
    bare = list(undescribed(schema))
    results = [
        check(
            f"the schema takes all {len(scenes)} scenes that we ship {refused or ''}",
            len(scenes) > 20 and not refused,
        ),
        check(f"it refuses {len(MISTAKES)} mistakes, as validate does {missed or ''}", not missed),
        check(f"each key has a description {bare or ''}", not bare),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
