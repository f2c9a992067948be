"""A sheet to draw on, measured in points from its top left corner, and text set on it.

Each span is set by itself, with Matplotlib's own markup off: subscripts are true, and a user's
text stays text.
"""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

from clustersteps.text import Locale, Part, Span

from .design import Style

# The first of each list comes with Matplotlib. The others have like widths, for viewers of an SVG.
SETTINGS: dict[Any, Any] = {
    "font.serif": ["STIXGeneral", "Times New Roman", "Liberation Serif"],
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "svg.fonttype": "none",
    "svg.hashsalt": "clustersteps",
    "pdf.fonttype": 42,
    "text.hinting": "none",
}
SCRIPT = 0.72
LEADING = 1.3
SHORT = 3


@contextmanager
def drawing() -> Iterator[None]:
    """Matplotlib's settings are global, so one process must draw one figure at a time."""
    with (
        matplotlib.rc_context(),
        warnings.catch_warnings(),
    ):
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(SETTINGS)
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


@lru_cache(maxsize=64)
def _font(family: str, size: float, style: str) -> FontProperties:
    size *= SCRIPT if "_" in style or "^" in style else 1
    return FontProperties(
        family=[family, "DejaVu Sans"], style="italic" if "i" in style else "normal", size=size
    )


@lru_cache(maxsize=20_000)
def _width(span: Span, family: str, size: float) -> float:
    def inked(text: str) -> float:
        return text_to_path.get_text_width_height_descent(
            text, _font(family, size, span.style), False
        )[0]

    # Bars on both sides make spaces at the ends count.
    return inked(f"|{span.text}|") - inked("||")


@lru_cache(maxsize=2000)
def _outline(text: str, font: FontProperties) -> Path:
    """For pixels only. Labels and ticks recur in every frame, so their shapes are kept."""
    vertices, codes = text_to_path.get_text_path(font, text)
    scale = font.get_size_in_points() / text_to_path.FONT_SCALE
    return Path(np.reshape(vertices, (-1, 2)) * scale, codes)


class Type:
    """Measuring and breaking text in one style and locale."""

    def __init__(self, style: Style, locale: Locale) -> None:
        self.style, self.locale = style, locale

    def width(self, spans: list[Span], scale: float = 1) -> float:
        return sum(_width(span, self.style.family, scale * self.style.size) for span in spans)

    def fitted(self, part: Part, width: float) -> tuple[list[Span], float]:
        """Runs and a scale at which they fit: smaller first, and then cut short."""
        spans = self.locale.spans(part)
        scale = max(SCRIPT, min(1, round(width / (self.width(spans) or 1) - 0.005, 2)))
        while self.width(spans, scale) > width and len(spans[-1].text) > 2:
            spans[-1] = Span(spans[-1].text[:-2] + "…", spans[-1].style)
        return spans, scale

    def lines(self, part: Part, width: float, scale: float = 1) -> list[list[Span]]:
        words: list[list[Span]] = [[]]
        for span in self.locale.spans(part):
            for piece in re.findall(r"[^ ]{1,40} *| +", span.text):
                words[-1].append(Span(piece, span.style))
                if piece.endswith(" ") or len(piece) == 40:
                    words.append([])
        lines: list[list[Span]] = [[]]
        used = 0.0
        for word in filter(None, words):
            if lines[-1] and used + self.width(word, scale) > width:
                lines.append([])
                used = 0
            used += self.width(word, scale)
            for span in word:
                if lines[-1] and lines[-1][-1].style == span.style:
                    span = Span(lines[-1].pop().text + span.text, span.style)
                lines[-1].append(span)
        return lines


class Lettering(Artist):
    """All of a sheet's text, already placed. A Text artist for each span is five times slower."""

    zorder = 20

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[tuple[tuple[float, float], str, FontProperties, float]] = []

    def draw(self, renderer: RendererBase) -> None:
        context = renderer.new_gc()
        context.set_linewidth(0)
        context.set_snap(False)
        height = renderer.get_canvas_width_height()[1]
        for at, text, font, angle in self.pieces:
            x, y = self.get_transform().transform(at)
            if isinstance(renderer, RendererAgg) and len(text) <= SHORT and not angle:
                place = Affine2D().scale(renderer.dpi / 72).translate(x, y)
                renderer.draw_path(context, _outline(text, font), place, (0, 0, 0))  # type: ignore[no-untyped-call]
            else:
                renderer.draw_text(
                    context, x, height - y if renderer.flipy() else y, text, font, angle
                )
        context.restore()


class Paper(Type):
    def __init__(self, width: float, height: float, style: Style, locale: Locale) -> None:
        super().__init__(style, locale)
        self.figure = Figure((width / 72, height / 72), facecolor="white")
        self.transform = (
            Affine2D().scale(1 / 72, -1 / 72).translate(0, height / 72)
            + self.figure.dpi_scale_trans
        )
        self._lettering = Lettering()
        self.add(self._lettering)

    def add(self, artist: Artist) -> None:
        if not artist.is_transform_set():
            artist.set_transform(self.transform)
        self.figure.add_artist(artist)

    def write(
        self,
        spans: list[Span],
        x: float,
        y: float,
        align: float = 0,
        scale: float = 1,
        *,
        upright: bool = False,
    ) -> None:
        """(x, y) is on the baseline, at the share `align` of the text's width."""
        size = scale * self.style.size
        along = -align * self.width(spans, scale)
        for span in spans:
            drop = size * (0.22 if "_" in span.style else -0.38 if "^" in span.style else 0)
            at = (x + drop, y - along) if upright else (x + along, y + drop)
            font = _font(self.style.family, size, span.style)
            self._lettering.pieces.append((at, span.text, font, 90 if upright else 0))
            along += self.width([span], scale)

    def paragraph(self, lines: list[list[Span]], x: float, top: float, scale: float = 1) -> None:
        for number, line in enumerate(lines):
            self.write(line, x, top + scale * self.style.size * (1 + LEADING * number), scale=scale)

    def saved(self, form: str, dpi: int = 300) -> bytes:
        content = io.BytesIO()
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(form)
        self.figure.savefig(content, format=form, dpi=dpi, metadata=undated)
        return content.getvalue()

    def image(self, pixels: int) -> Image.Image:
        self.figure.set_dpi(pixels / self.figure.get_figwidth())
        canvas = FigureCanvasAgg(self.figure)
        canvas.draw()  # type: ignore[no-untyped-call]
        return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")  # type: ignore[no-untyped-call]
