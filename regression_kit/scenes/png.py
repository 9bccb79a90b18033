"""Turns a matplotlib figure into a small PNG."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image

EXACT = 24  # colours

_sheet = lru_cache(maxsize=2)(RendererAgg)
_in_use = threading.RLock()  # widgets may be answered on a second thread


class _SharedCanvas(FigureCanvasAgg):
    def get_renderer(self) -> RendererAgg:
        return _sheet(*self.get_width_height(physical=True), self.figure.dpi)


@contextmanager
def on_shared_canvas(figure: Figure) -> Iterator[FigureCanvasAgg]:
    """Lend a figure its pixels.

    With its own, each figure would hold megabytes until the next full collection of garbage, and
    would measure every label afresh.
    """
    own = figure.canvas
    with _in_use:
        try:
            yield _SharedCanvas(figure)
        finally:
            figure.set_canvas(own)


def png_of(figure: Figure) -> bytes:
    with on_shared_canvas(figure) as canvas:
        canvas.draw()
        picture = _with_palette(np.asarray(canvas.buffer_rgba()))
    file = io.BytesIO()
    picture.save(file, "png")
    return file.getvalue()


def _with_palette(pixels: np.ndarray) -> Image.Image:
    """A palette makes the file a third of the size, which keeps notebooks small.

    A quantiser would run pale fills together, so the commonest colours are kept exactly.
    """
    # A figure is mostly long runs of one colour, so only the first pixel of each is looked at.
    packed = pixels.view(np.uint32).ravel()
    starts = np.append(0, np.flatnonzero(packed[1:] != packed[:-1]) + 1)
    runs, lengths = packed[starts], np.diff(starts, append=len(packed))
    strip = Image.fromarray(runs.view(np.uint8).reshape(1, -1, 4)).convert("RGB")
    rough = strip.quantize(256 - EXACT, Image.Quantize.FASTOCTREE)
    places, palette = np.array(rough)[0], np.zeros((256, 3), np.uint8)
    quantised = np.reshape(rough.getpalette() or [], (-1, 3))[: 256 - EXACT]
    palette[: len(quantised)] = quantised
    colours, counts = np.unique(packed[::11], return_counts=True)
    for place, colour in enumerate(
        colours[np.argsort(-counts, kind="stable")[:EXACT]], 256 - EXACT
    ):
        places[runs == colour], palette[place] = place, colour.reshape(1).view(np.uint8)[:3]
    picture = Image.fromarray(places.repeat(lengths).reshape(pixels.shape[:2]))
    picture.putpalette(palette.tobytes())
    return picture
