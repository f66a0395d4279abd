"""Asking animrender about a scene's layers."""

import json
import subprocess
from collections.abc import Mapping
from typing import TypedDict


class InspectedLayer(TypedDict):
    """The keys of a layer in `inspect --json` that tell of layout."""

    frame: list[float]
    lines: list[str]
    sublayers: list["InspectedLayer"]


def inspect_layers(binary: str, scene: Mapping[str, object]) -> list[InspectedLayer]:
    result = subprocess.run(
        [binary, "inspect", "-", "--json"], input=json.dumps(scene).encode(), capture_output=True
    )
    if result.returncode != 0:
        raise SystemExit(result.stderr.decode())
    layers: list[InspectedLayer] = json.loads(result.stdout)["layers"]
    return layers
