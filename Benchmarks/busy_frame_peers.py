"""The rasterizers that the busy frame is raced against. Each builds its paths once."""

from collections.abc import Callable
from typing import Protocol

import blend2d
import numpy as np
import skia
import thorvg_python as thorvg

from cairo_peer import CairoPeer
from pictures import Picture
from random_figures import Figure


class Peer(Protocol):
    name: str

    def draw(self, shift: float) -> None:
        """Draws every figure on white, moved right and down by `shift`."""

    def picture(self) -> Picture: ...


def trace(
    figure: Figure,
    move: Callable[..., object],
    line: Callable[..., object],
    cubic: Callable[..., object],
    close: Callable[[], object],
) -> None:
    move(*figure.start)
    for points in figure.segments:
        (line if len(points) == 1 else cubic)(*(number for point in points for number in point))
    if figure.closed:
        close()


class Blend2DPeer:
    name = "Blend2D"

    def __init__(self, figures: list[Figure], width: int, height: int) -> None:
        self.image = blend2d.BLImage(width, height)
        self.context = blend2d.BLContext(self.image)
        self.context.set_stroke_caps(blend2d.BLStrokeCap.CAP_ROUND)
        self.context.stroke_join = blend2d.BLStrokeJoin.JOIN_ROUND
        self.items = []
        for figure in figures:
            path = blend2d.BLPath()
            trace(figure, path.move_to, path.line_to, path.cubic_to, path.close)
            style = tuple(c / 255 for c in figure.color)
            if box := figure.gradient:
                ramp = blend2d.create_linear_gradient(*box.axis)
                ramp.add_stop(0, style)
                ramp.add_stop(1, tuple(c / 255 for c in box.end_color))
                style = ramp
            self.items.append((path, style, figure.stroke))

    def draw(self, shift: float) -> None:
        context = self.context
        context.reset_transform()
        context.set_fill_style((1.0, 1.0, 1.0, 1.0))
        context.fill_all()
        context.translate(shift, shift)
        for path, color, stroke in self.items:
            if stroke:
                context.set_stroke_style(color)
                context.stroke_width = stroke.width
                context.stroke_path(path)
            else:
                context.set_fill_style(color)
                context.fill_path(path)
        context.flush()

    def picture(self) -> Picture:
        return np.asarray(self.image.getDataAsNumPy(), np.uint8)[:, :, :3]


class ThorVGPeer:
    name = "ThorVG"

    def __init__(self, figures: list[Figure], width: int, height: int) -> None:
        self.engine = thorvg.Engine(threads=0)
        self.canvas = thorvg.SwCanvas(self.engine)
        self.canvas.set_target(width, height)
        background = thorvg.Shape(self.engine)
        background.append_rect(0, 0, width, height, 0, 0, True)
        background.set_fill_color(255, 255, 255, 255)
        self.canvas.add(background)
        self.scene = thorvg.Scene(self.engine)
        for figure in figures:
            shape = thorvg.Shape(self.engine)
            trace(figure, shape.move_to, shape.line_to, shape.cubic_to, shape.close)
            if figure.stroke:
                shape.set_stroke_color(*figure.color)
                shape.set_stroke_width(figure.stroke.width)
                shape.set_stroke_cap(thorvg.StrokeCap.ROUND)
                shape.set_stroke_join(thorvg.StrokeJoin.ROUND)
            elif box := figure.gradient:
                ramp = thorvg.LinearGradient(self.engine)
                ramp.set(*box.axis)
                ramp.set_color_stops(
                    [thorvg.ColorStop(0, *figure.color), thorvg.ColorStop(1, *box.end_color)]
                )
                shape.set_gradient(ramp)
            else:
                shape.set_fill_color(*figure.color)
            self.scene.add(shape)
        self.canvas.add(self.scene)

    def draw(self, shift: float) -> None:
        self.scene.translate(shift, shift)
        self.canvas.update()
        self.canvas.draw(True)
        self.canvas.sync()

    def picture(self) -> Picture:
        return np.asarray(self.canvas.get_pillow(), np.uint8)[:, :, :3]


class SkiaPeer:
    name = "Skia"

    def __init__(self, figures: list[Figure], width: int, height: int) -> None:
        self.surface = skia.Surface(width, height)
        self.items = []
        for figure in figures:
            path = skia.Path()
            trace(figure, path.moveTo, path.lineTo, path.cubicTo, path.close)
            paint = skia.Paint(AntiAlias=True, Color=skia.Color(*figure.color))
            if figure.stroke:
                paint.setStyle(skia.Paint.kStroke_Style)
                paint.setStrokeWidth(figure.stroke.width)
                paint.setStrokeCap(skia.Paint.kRound_Cap)
                paint.setStrokeJoin(skia.Paint.kRound_Join)
            if box := figure.gradient:
                colors = [skia.Color(*figure.color), skia.Color(*box.end_color)]
                paint.setShader(
                    skia.GradientShader.MakeLinear([box.axis[:2], box.axis[2:]], colors)
                )
            self.items.append((path, paint))

    def draw(self, shift: float) -> None:
        canvas = self.surface.getCanvas()
        canvas.resetMatrix()
        canvas.clear(skia.ColorWHITE)
        canvas.translate(shift, shift)
        for path, paint in self.items:
            canvas.drawPath(path, paint)

    def picture(self) -> Picture:
        pixels = self.surface.toarray(colorType=skia.kRGBA_8888_ColorType)
        return np.asarray(pixels, np.uint8)[:, :, :3]


PEERS: list[Callable[[list[Figure], int, int], Peer]] = [
    Blend2DPeer,
    ThorVGPeer,
    SkiaPeer,
    CairoPeer,
]
