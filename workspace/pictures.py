"""Turns the SVG of assets/js/export_drawing.js into PDF and PNG, with Typst and no browser.

SVG converters fail on a label that mixes scripts or emoji, so Typst takes only the shapes as SVG,
and typesets each line of text itself, at the place and width that the browser measured.
"""

import base64
import json
import math
import re
import struct
import tempfile
import zlib
from functools import cache
from typing import Any, Literal
from xml.etree import ElementTree

from analytics.core.errors import InputError

PictureFormat = Literal["svg", "pdf", "png"]

MOST_MEGABYTES = 40

_NAMESPACE = "{http://www.w3.org/2000/svg}"
_ELEMENTS = {
    _NAMESPACE + name
    for name in (
        *("svg", "g", "defs", "title", "text", "image", "clipPath", "pattern"),
        *("path", "rect", "circle", "line", "linearGradient", "radialGradient", "stop"),
    )
}
_DEEPEST, _MOST_LINES, _LONGEST_LINE, _LONGEST_SIDE_MM = 30, 20_000, 2_000, 400
_MOST_LETTERS, _MOST_PIXELS = 400_000, 30_000_000
_PNG = "data:image/png;base64,"
_PRINT_PPI, _WIDEST_PNG = 600, 3840
_JOURNAL_BYTES = 10_000_000  # a usual limit for one figure, which a painted network can pass
_MM_PER_INCH = 25.4

_DOCUMENT = b"""
#let sheet = json(bytes(sys.inputs.sheet))
#let unit = sheet.unit * 1mm
#set document(title: sheet.title, date: none)
#set page(width: sheet.width * 1mm, height: sheet.height * 1mm, margin: 0pt)
#set text(top-edge: "baseline", bottom-edge: "baseline", overhang: false, cjk-latin-spacing: none,
  font: ("Helvetica", "Arial", "Liberation Sans",
    "Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", "Noto Sans", "Noto Sans Arabic"))
#place(image(bytes(sys.inputs.shapes), format: "svg", width: 100%, height: 100%))
#for line in sheet.lines { context {
  let words = text(line.text, size: line.size * unit, weight: line.weight, style: line.style,
    fill: rgb(line.fill).transparentize((1 - line.opacity) * 100%))
  let natural = calc.max(measure(words).width, 0.01pt)
  let fitted = scale(x: line.width * unit / natural * 100%, origin: left + top,
    box(width: natural + 9pt, words))
  place(dx: line.x * unit, dy: line.y * unit, rotate(line.angle * 1deg, origin: left + top,
    move(dx: -line.before * unit, fitted)))
} }
"""


def picture_bytes(svg: str, kind: PictureFormat) -> bytes:
    """Refuses an SVG that holds anything but shapes, text and embedded PNG images."""
    drawing = _parsed(svg)
    if kind == "svg":
        return svg.encode()
    import typst

    try:
        sheet = _lift_text(drawing)
        ppi = min(_PRINT_PPI, _WIDEST_PNG / sheet["width"] * _MM_PER_INCH)
        inputs = {
            "sheet": json.dumps(sheet, allow_nan=False),
            "shapes": ElementTree.tostring(drawing, "unicode"),
        }
        # Typst can read no file outside its root.
        with tempfile.TemporaryDirectory() as empty:
            settings: dict[str, Any] = {"root": empty, "font_paths": _fonts(), "sys_inputs": inputs}
            made: Any = typst.compile(_DOCUMENT, format=kind, ppi=ppi, **settings)
            if kind == "png" and len(made) > _JOURNAL_BYTES:
                ppi *= 0.85 * math.sqrt(_JOURNAL_BYTES / len(made))
                made = typst.compile(_DOCUMENT, format=kind, ppi=ppi, **settings)
    except InputError:
        raise
    except (typst.TypstError, ValueError, KeyError, ZeroDivisionError) as error:
        raise _refusal("is not one that Hopskip drew") from error
    return _with_resolution(made, ppi) if kind == "png" else bytes(made)


@cache
def _fonts() -> Any:
    import typst

    return typst.Fonts()


def _refusal(reason: str) -> InputError:
    return InputError(f"This picture {reason}; reload the page and export it again.")


def _parsed(svg: str) -> ElementTree.Element:
    if "<!" in svg or "<?" in svg:  # entities and style sheets can name files
        raise _refusal("holds a declaration")
    try:
        drawing = ElementTree.fromstring(svg)
    except (ElementTree.ParseError, UnicodeError):
        raise _refusal("is not SVG") from None
    level = [drawing]
    for _ in range(_DEEPEST):
        for element in level:
            _check(element)
        level = [child for element in level for child in element]
    if level:
        raise _refusal("is nested too deeply")
    _check_cost(drawing)
    return drawing


def _check_cost(drawing: ElementTree.Element) -> None:
    """A few kilobytes could otherwise take gigabytes or hours to draw."""
    for kind in ("pattern", "clipPath"):
        for part in (each for whole in drawing.iter(_NAMESPACE + kind) for each in whole.iter()):
            if any(name.endswith("href") or "url(" in text.lower() for name, text in part.items()):
                raise _refusal("is nested too deeply")
    links = (text for part in drawing.iter() for name, text in part.items() if "href" in name)
    if sum(map(_pixels, links)) > _MOST_PIXELS:
        raise _refusal("holds too large an image")


def _pixels(link: str) -> int:
    """From the PNG's header, without unpacking it."""
    try:
        width, height = struct.unpack(">II", base64.b64decode(link[len(_PNG) :][:32])[16:24])
    except (ValueError, struct.error):
        raise _refusal("holds an image that is no PNG") from None
    return int(width * height)


def _check(element: ElementTree.Element) -> None:
    if element.tag not in _ELEMENTS:
        raise _refusal("holds more than shapes and text")
    for name, value in element.items():
        links_out = name.endswith("href") and not value.startswith(_PNG)
        if links_out or name.startswith("on") or re.search(r"(?i)url\((?!['\"]?#)", value):
            raise _refusal("refers to something outside itself")


def _lift_text(drawing: ElementTree.Element) -> dict[str, Any]:
    """Takes the text out of the drawing, and gives it with the size of the page."""
    width, height = (float(drawing.attrib[side].removesuffix("mm")) for side in ("width", "height"))
    if not (1 <= width <= _LONGEST_SIDE_MM and 1 <= height <= _LONGEST_SIDE_MM):
        raise _refusal(f"is not between 1 and {_LONGEST_SIDE_MM} mm on each side")
    _, _, pixels, _ = map(float, drawing.attrib["viewBox"].split())
    texts = list(drawing.iter(f"{_NAMESPACE}text"))
    if len(texts) > _MOST_LINES or sum(len(text.text or "") for text in texts) > _MOST_LETTERS:
        raise InputError("This picture has too many labels; save it as SVG.")
    lines = [_line(text) for text in texts]
    for text in texts:
        text.clear()
    title = drawing.findtext(f"{_NAMESPACE}title", "")
    return {
        "title": title,
        "width": width,
        "height": height,
        "unit": width / pixels,
        "lines": lines,
    }


def _line(text: ElementTree.Element) -> dict[str, Any]:
    x, y, angle = map(float, re.findall(r"-?[\d.]+", text.attrib["transform"]))
    width = float(text.attrib["data-width"])
    return {
        "text": (text.text or "")[:_LONGEST_LINE],
        "x": x,
        "y": y,
        "angle": angle,
        "width": width,
        "before": width * {"start": 0, "middle": 0.5, "end": 1}[text.attrib["text-anchor"]],
        "size": float(text.attrib["font-size"]),
        "weight": int(text.attrib["font-weight"]),
        "style": text.attrib["font-style"],
        "fill": text.attrib["fill"],
        "opacity": float(text.attrib["fill-opacity"]),
    }


def _with_resolution(png: bytes, ppi: float) -> bytes:
    """Adds the pHYs chunk, from which a word processor takes the picture's size on paper."""
    per_metre = math.ceil(ppi / _MM_PER_INCH * 1000)
    chunk = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    after_header = 33
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:after_header] + framed + png[after_header:]
