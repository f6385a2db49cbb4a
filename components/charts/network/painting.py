"""Paints the mass of a large network as a PNG with no background, for the canvas and for paper."""

import base64
from io import BytesIO

import numpy as np

from analytics.graph.layout import raster
from components.charts.network.picture import Box, Picture

_PLAIN_TIE, _FADED = "#7f8fa1", "#98a2ad"
_FADED_TIES, _FADED_DOTS = 0.22, 70  # a share of the usual opacity, and an opacity out of 255
_PASSING = 0.08
_SMALLEST_RADIUS = 0.42  # on the screen, in pixels


def painted(
    picture: Picture, box: Box, size: tuple[int, int], density: float = 1, *, on_paper: bool = False
) -> str:
    """All within the box but `picture.front`, as a data URL.

    `size` is in the screen's pixels, each `density` of the image's across. `on_paper` gives
    a white ground and a smaller file, and takes longer.
    """
    from PIL import Image

    width, height = (max(round(side * density), 1) for side in size)
    zoom = width / max(box[2] - box[0], 1e-6)
    points = (picture.points - box[:2]) * zoom
    radii = np.maximum(picture.sizes * zoom / 2, _SMALLEST_RADIUS * density)
    colours = _rgba([*picture.palette, _PLAIN_TIE])
    faded = _rgba([_FADED] * len(colours), _FADED_DOTS)
    is_dim, colour = picture.accounts["dim"].to_numpy(), picture.accounts["colour"].to_numpy()
    dots = np.argsort(picture.sizes, kind="stable")
    dots = dots[~np.isin(dots, picture.front)]

    layers, in_view = [], picture.within(box)
    for dim, rgba in ((True, faded), (False, colours)):
        ties, own = picture.ties[picture.ties["dim"] == dim], dots[is_dim[dots] == dim]
        if dim and ties.empty and not len(own):
            continue
        # A second set of inks is for ties that only pass through the view, and would drown it.
        inks = np.vstack([np.insert(rgba[:, :3] * 1.0, 3, each, axis=1) for each in (1, _PASSING)])
        ends = ties[["from", "to"]].to_numpy().T
        ink_of = ties["colour"].to_numpy() % len(rgba) + len(rgba) * ~in_view[ends].any(axis=0)
        layer = _exposed(raster.line_ink(points, ends, ink_of, inks, (height, width)), density)
        if dim:
            layer[..., 3] = layer[..., 3] * np.float32(_FADED_TIES)
        raster.add_dots(layer, points[own], radii[own], rgba[colour[own]])
        layers.append(Image.fromarray(layer))
    image = Image.alpha_composite(*layers) if len(layers) > 1 else layers[0]

    file = BytesIO()
    if on_paper:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
        # Steps of five are too fine to see in so grainy a picture, and halve the file.
        image.point(lambda value: 5 * round(value / 5)).save(file, "PNG", compress_level=2)
    else:
        image.save(file, "PNG", compress_level=1)
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def _exposed(ink: np.ndarray, density: float) -> np.ndarray:
    """As a camera would: the more lines lie on each other in this view, the lighter each is."""
    lines = ink[::3, ::3, 3]
    usual, most = np.quantile(lines[lines > 0], [0.8, 0.999]) if lines.any() else (1, 1)
    faintest = min(0.5 * density**0.3 / max(usual, 0.5) ** 0.5, 0.6)
    faintest *= min(1, 1.5 - 1.05 * np.mean(lines > 1))  # or a close view would be all grey
    return raster.developed(ink, faintest, 4 * most)


def _rgba(colours: list[str], opacity: int = 255) -> np.ndarray:
    return np.array([[*bytes.fromhex(colour[1:]), opacity] for colour in colours], np.uint8)
