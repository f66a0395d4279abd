"""Figures drawn by Cairo."""

import cairo
import numpy as np

from pictures import Picture
from random_figures import Figure

CAPS = {"butt": cairo.LINE_CAP_BUTT, "round": cairo.LINE_CAP_ROUND, "square": cairo.LINE_CAP_SQUARE}
JOINS = {
    "miter": cairo.LINE_JOIN_MITER,
    "round": cairo.LINE_JOIN_ROUND,
    "bevel": cairo.LINE_JOIN_BEVEL,
}


class CairoPeer:
    name = "Cairo"

    def __init__(self, figures: list[Figure], width: int, height: int, scale: int = 1) -> None:
        self.surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, width * scale, height * scale)
        self.context = cairo.Context(self.surface)
        self.context.scale(scale, scale)
        self.items = [(figure, self.path(figure)) for figure in figures]

    def path(self, figure: Figure) -> cairo.Path:
        self.context.new_path()
        self.context.move_to(*figure.start)
        for points in figure.segments:
            add = self.context.line_to if len(points) == 1 else self.context.curve_to
            add(*(number for point in points for number in point))
        if figure.closed:
            self.context.close_path()
        return self.context.copy_path()

    def draw(self, shift: float) -> None:
        context = self.context
        context.new_path()
        context.set_source_rgb(1, 1, 1)
        context.paint()
        context.save()
        context.translate(shift, shift)
        for figure, path in self.items:
            red, green, blue, alpha = figure.color
            context.set_source_rgba(red / 255, green / 255, blue / 255, alpha / 255)
            if box := figure.gradient:
                ramp = cairo.LinearGradient(*box.axis)
                for offset, color in enumerate([figure.color, box.end_color]):
                    ramp.add_color_stop_rgba(offset, *(c / 255 for c in color))
                context.set_source(ramp)
            context.append_path(path)
            if stroke := figure.stroke:
                context.set_line_width(stroke.width)
                context.set_line_cap(CAPS[stroke.cap])
                context.set_line_join(JOINS[stroke.join])
                context.set_dash(stroke.dashes, stroke.phase)
                context.stroke()
            else:
                context.set_fill_rule(
                    cairo.FILL_RULE_EVEN_ODD if figure.even_odd else cairo.FILL_RULE_WINDING
                )
                context.fill()
        context.restore()
        self.surface.flush()

    def picture(self) -> Picture:
        pixels = np.frombuffer(self.surface.get_data(), np.uint8)
        return pixels.reshape(self.surface.get_height(), -1, 4)[:, :, 2::-1]
