"""A network with its looks, from which both the live canvas and the exported figure are made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Literal, Self

import numpy as np
import pandas as pd
from pydantic import Field

from analytics.core.dataset import positions
from analytics.core.fingerprint import fingerprint
from analytics.graph.layout.drawing import Drawing
from analytics.graph.simmelian import SimmelianTies, TieKind
from workspace.user_text import account_labels, for_page

Place = Annotated[float, Field(ge=-1e7, le=1e7)]
Box = tuple[Place, Place, Place, Place]  # left, top, right, bottom
Labels = Literal["names", "ids", "none"]

# Beyond these, only the leading accounts are shapes, and the rest are painted beneath them.
_MOST_SHAPES, _MOST_STROKES = 1500, 6000
_IN_FRONT = 120
_LONGEST_LABEL, _LONGEST_IN_LEGEND = 26, 34
_TIE_WIDTHS = np.array([0.65, 0.8, 1.15])


@dataclass(frozen=True)
class LegendEntry:
    label: str
    shape: Literal["dot", "diamond", "line", "note", "ring"] = "dot"
    colour: str | None = None
    kind: TieKind | None = None  # of a line
    change: Mapping[str, object] | None = None  # of the address

    @property
    def shown(self) -> str:
        return for_page(self.label, None if self.shape == "note" else _LONGEST_IN_LEGEND)


@dataclass(frozen=True)
class Framing:
    """How the user zoomed and dragged, in the layout's units. The address holds it as JSON."""

    box: Box | None = None
    moved: dict[int, tuple[Place, Place]] = field(default_factory=dict)
    layout: str | None = None  # the identity of the drawing, on any other of which it means nothing


@dataclass(frozen=True)
class Picture:
    title: str
    caption: str
    legend: Sequence[LegendEntry]
    drawing: Drawing
    # A row for each account of the drawing: id, name, x, y, size, colour (a place in `palette`),
    # skipper, dim, chosen, and rank (the lowest are labelled first).
    accounts: pd.DataFrame
    palette: Sequence[str]
    shown: np.ndarray  # a mask of the drawing's pairs
    tinted: bool  # whether ties take their accounts' colours
    labels: Labels = "names"
    most_labels: int | None = None
    faded: str = "Outside the focus"  # what the dim accounts are
    lit: np.ndarray | None = None  # a mask of the drawing's pairs, where others fade
    box: Box | None = None

    @cached_property
    def version(self) -> str:
        words = [self.title, self.caption, [entry.label for entry in self.legend], self.palette]
        looks = [self.tinted, self.labels, self.most_labels]
        shown = pd.DataFrame({"shown": np.packbits(self.shown)})
        return fingerprint(words, looks, self.accounts, shown)

    @property
    def is_painted(self) -> bool:
        return is_painted(self.drawing)

    @cached_property
    def points(self) -> np.ndarray:
        return np.ascontiguousarray(self.accounts[["x", "y"]].to_numpy(float))

    @cached_property
    def bounds(self) -> Box:
        """Around every account where the layout put it."""
        radius = self.accounts["size"].to_numpy()[:, None] / 2
        low, high = (self.drawing.points - radius).min(0), (self.drawing.points + radius).max(0)
        return float(low[0]), float(low[1]), float(high[0]), float(high[1])

    @cached_property
    def ties(self) -> pd.DataFrame:
        """`from`, `to`, `kind`, `dim`, and `colour`: that of the less connected end, or -1."""
        ties = self.drawing.ties.where(self.shown)
        (source, target), degree = ties.pairs.ends, self.drawing.ties.pairs.degree
        colour, dim = self.accounts["colour"].to_numpy(), self.accounts["dim"].to_numpy()
        lesser = np.where(degree[source] <= degree[target], source, target)
        return pd.DataFrame(
            {
                "from": source,
                "to": target,
                "kind": ties.kind,
                "colour": colour[lesser] if self.tinted else np.full(len(source), -1),
                "dim": dim[source] | dim[target] if self.lit is None else ~self.lit[self.shown],
            }
        )

    @cached_property
    def strokes(self) -> dict[str, list[float]]:
        """By kind of tie. The more are as strong or stronger, the lighter each must be.

        It goes by all the drawing's ties, so that choosing a set of them only takes some away.
        """
        counts = np.bincount(self.drawing.ties.kind[self.drawing.in_set["all"]], minlength=3)
        opacity = np.clip(42 / np.maximum(counts[::-1].cumsum()[::-1], 1) ** 0.66, 0.2, 0.9)
        widths = _TIE_WIDTHS * (0.7 + opacity)
        return {"opacities": opacity.round(2).tolist(), "widths": widths.round(2).tolist()}

    @cached_property
    def sizes(self) -> np.ndarray:
        """Painted dots grow more slowly than the zoom, so that zooming in parts them."""
        sizes = self.accounts["size"].to_numpy()
        if not (self.box and self.is_painted):
            return sizes
        seen, whole = (np.ptp(np.reshape(box, (2, 2)), axis=0) for box in (self.box, self.bounds))
        return np.asarray(sizes * np.clip((seen / whole).min(), 1e-4, 1) ** 0.4)

    @cached_property
    def front(self) -> np.ndarray:
        """The rows of the accounts that are shapes, which can be labelled and dragged."""
        if not self.is_painted:
            return np.arange(len(self.accounts))
        is_candidate = ~self.accounts["dim"].to_numpy()
        if self.box:
            is_candidate &= self.within(self.box)
        ranks = self.accounts["rank"][is_candidate]
        leading = ranks.nsmallest(max(_IN_FRONT, 3 * (self.most_labels or 0))).index
        return np.union1d(leading, np.flatnonzero(self.accounts["chosen"]))

    def within(self, box: Box) -> np.ndarray:
        (x, y), (left, top, right, bottom) = self.points.T, box
        return np.asarray((x >= left) & (x <= right) & (y >= top) & (y <= bottom))

    def nodes(self, rows: np.ndarray) -> pd.DataFrame:
        """Some accounts, ready to draw."""
        accounts = self.accounts.iloc[rows]
        labels = account_labels(accounts, prefer_names=self.labels == "names")
        return accounts.drop(columns="name").assign(
            row=rows,
            size=self.sizes[rows].round(2),
            colour=np.take(self.palette, accounts["colour"]),
            label=[for_page(each, _LONGEST_LABEL) * (self.labels != "none") for each in labels],
        )

    def framed(self, framing: Framing) -> Self:
        if framing.layout not in (None, self.drawing.identity):
            return self
        if not framing.moved:  # as for most moves of the pointer, which must not copy everyone
            return replace(self, box=framing.box)
        points = self.points.copy()
        for row, place in framing.moved.items():
            if 0 <= row < len(points):
                points[row] = place
        accounts = self.accounts.assign(x=points[:, 0], y=points[:, 1])
        return replace(self, accounts=accounts, box=framing.box)

    def spotlit(self, chosen: Sequence[str]) -> Self:
        """Everything fades but the chosen accounts, their ties and their partners."""
        rows, lit = lit_by(chosen, self.accounts["id"], self.drawing.ties, self.shown)
        if not rows:
            return self
        is_chosen = self.accounts.index.isin(rows)
        is_bright = is_chosen | (self.drawing.ties.pairs.per_account(lit) > 0)
        accounts = self.accounts.assign(chosen=is_chosen, dim=~is_bright)
        return replace(self, accounts=accounts, shown=self.shown | lit, lit=lit)

    def row_at(self, x: float, y: float, reach: float) -> int | None:
        """The account whose dot is nearest to a place, if it is within reach."""
        distance = np.hypot(self.points[:, 0] - x, self.points[:, 1] - y)
        near = np.flatnonzero(distance - self.sizes / 2 <= reach)
        return int(near[distance[near].argmin()]) if len(near) else None


def is_painted(drawing: Drawing) -> bool:
    return len(drawing.rows) > _MOST_SHAPES or drawing.in_set["all"].sum() > _MOST_STROKES


def lit_by(
    chosen: Sequence[str], ids: pd.Series, ties: SimmelianTies, shown: np.ndarray
) -> tuple[list[int], np.ndarray]:
    """The rows of those that are drawn, and a mask of one's shown ties, or of two's with triads."""
    rows = [row for row in positions(pd.Series(chosen, dtype="str"), ids).tolist() if row >= 0]
    if not rows:
        return rows, np.zeros_like(shown)
    return rows, ties.around(rows) & (shown | (len(rows) > 1))
