"""A figure as a notebook output: a widget for a kernel, HTML for a page, a picture for print."""

import base64
import json
from html import escape
from io import BytesIO
from typing import Any

from PIL import Image

from mlcourse.scenes.dashboard import Dashboard
from mlcourse.scenes.figure import Figure
from mlcourse.scenes.scene import Scene
from mlcourse.scenes.widget import FigureWidget
from mlcourse.scenes.wire import encode

PRINT_DPI, SCREEN_DPI = 200, 100


def mimebundle(figure: Figure) -> dict[str, Any]:
    """Every form of the figure. Each front end picks the richest that it can show."""
    printed, webp = figure.printed(), BytesIO()
    png = _png(printed)
    preview = Image.open(png if printed is figure.opening else _png(figure.opening))
    preview.convert("RGB").reduce(PRINT_DPI // SCREEN_DPI).save(webp, format="webp", quality=80)
    return {
        **FigureWidget(figure)._repr_mimebundle_(),
        "text/html": _html(figure, _text(webp.getvalue())),
        "image/png": _text(png.getvalue()),
        "text/plain": printed.summary,
    }


def _png(scene: Scene) -> BytesIO:
    png = BytesIO()
    scene.plot().savefig(png, format="png", dpi=PRINT_DPI)
    return png


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _html(figure: Figure, webp: str) -> str:
    """The still, with what the book's script needs to bring a figure of the book to life."""
    summary, title = escape(figure.opening.summary), escape(figure.title or "A figure")
    attributes = ""
    if figure.recipe:
        frame = _text(encode(figure.opening, figure.defaults))
        attributes = (
            f' data-figure="{escape(figure.recipe[0])}" data-state="preview" data-frame="0"'
            f' data-description="{escape(json.dumps(figure.describe()))}" data-opening="{frame}"'
        )
    wide = " ml-wide" if isinstance(figure, Dashboard) else ""
    # The class keeps MathJax from reading a summary's dollar signs or brackets as a formula.
    return (
        f'<div class="ml-figure{wide} tex2jax_ignore mathjax_ignore"{attributes}>'
        f'<img class="ml-still" alt="{title}" src="data:image/webp;base64,{webp}">'
        f'<p class="ml-summary">{summary}</p></div>'
    )
