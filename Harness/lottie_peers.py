"""ThorVG and rlottie, playing a Lottie file on one thread."""

import ctypes
import json
import math
from pathlib import Path
from typing import Protocol

import numpy as np
import rlottie_python as rlottie
import thorvg_python as thorvg
from numpy.typing import NDArray

from pictures import Picture


class LottieFile:
    def __init__(self, path: Path) -> None:
        facts = json.loads(path.read_text())
        self.path, self.rate = path, float(facts["fr"])
        self.width, self.height = int(facts["w"]), int(facts["h"])
        self.frames = int(round(facts["op"] - facts["ip"], 3))

    def size_within(self, side: int) -> tuple[int, int]:
        """The largest whole size of exactly its aspect, so that no player has to round."""
        unit = math.gcd(self.width, self.height)
        times = max(1, side * unit // max(self.width, self.height))
        return self.width // unit * times, self.height // unit * times


class Player(Protocol):
    name: str

    def draw(self, frame: float) -> None:
        """Frames count from the in point."""

    def picture(self) -> Picture:
        """The last frame that was drawn, on white."""


def on_white(premultiplied: NDArray[np.uint8]) -> Picture:
    colors = premultiplied[..., :3].astype(np.int16) + 255 - premultiplied[..., 3:]
    return np.asarray(np.clip(colors, 0, 255), np.uint8)


class ThorVGPlayer:
    name = "ThorVG"

    def __init__(self, file: LottieFile, width: int, height: int) -> None:
        self.engine = thorvg.Engine(threads=0)
        self.canvas = thorvg.SwCanvas(self.engine)
        self.canvas.set_target(width, height)
        self.animation = thorvg.LottieAnimation(self.engine)
        picture = self.animation.get_picture()
        picture.load(str(file.path))
        picture.set_size(width, height)
        self.canvas.add(picture)

    def draw(self, frame: float) -> None:
        self.animation.set_frame(frame)
        self.canvas.update()
        self.canvas.draw(True)
        self.canvas.sync()

    def picture(self) -> Picture:
        return on_white(np.asarray(self.canvas.get_pillow(), np.uint8))


class RLottiePlayer:
    name = "rlottie"

    def __init__(self, file: LottieFile, width: int, height: int) -> None:
        self.animation = rlottie.LottieAnimation.from_file(str(file.path))
        self.pixels = np.zeros((height, width, 4), np.uint8)
        # The binding's own call would allocate and copy a buffer for every frame.
        self.render = self.animation.rlottie_lib.lottie_animation_render
        self.render.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p]
        self.render.argtypes += [ctypes.c_size_t] * 3
        self.target = (self.pixels.ctypes.data, width, height, 4 * width)

    def draw(self, frame: float) -> None:
        self.render(self.animation.animation_p, round(frame), *self.target)

    def picture(self) -> Picture:
        return on_white(self.pixels[..., [2, 1, 0, 3]])


def players(file: LottieFile, width: int, height: int) -> list[Player]:
    return [ThorVGPlayer(file, width, height), RLottiePlayer(file, width, height)]
