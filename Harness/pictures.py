"""Getting pixels from animrender, and comparing them."""

import json
import math
import subprocess
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Picture = NDArray[np.uint8]
"""Rows, columns and RGB channels."""


def render_still(
    binary: str, scene: Mapping[str, object], width: int, height: int, time: float = 0
) -> Picture:
    # The scene has no folder of its own, so its images may be anywhere.
    command = [binary, "-", "-q", "-o", "-", "--format", "rgba", "--time", str(time), "--root", "/"]
    result = subprocess.run(
        command, input=json.dumps(scene).encode(), stdout=subprocess.PIPE, check=True
    )
    return np.frombuffer(result.stdout, np.uint8).reshape(height, width, 4)[:, :, :3]


def mean_squared_error(a: Picture, b: Picture) -> float:
    return float(np.mean((a.astype(np.float32) - b) ** 2, dtype=np.float64))


def decibels(error: float) -> float:
    """The peak signal-to-noise ratio for a mean squared error."""
    return 10 * math.log10(255**2 / error) if error else math.inf


def save_comparison(ours: Picture, theirs: Picture, path: Path) -> None:
    """Side by side, with four times their difference."""
    difference = np.clip(255 - 4 * np.abs(ours.astype(np.int16) - theirs), 0, 255)
    Image.fromarray(np.hstack([ours, theirs, difference.astype(np.uint8)])).save(path)
