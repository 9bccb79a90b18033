"""A histogram on its side, to stand beside a scatterplot and share its y axis."""

import numpy as np

from regression_kit.explore.parts.strips import Stops
from regression_kit.scenes import Axis, Boxes, Curve, Mark, Rule, Text, Tone
from regression_kit.stats.moments import Array

Z = np.linspace(-3.6, 3.6, 73)
BELL = np.exp(-(Z**2) / 2) / np.sqrt(2 * np.pi)  # the normal curve, in standard units
LABEL = "Share of the points (%)"


class Histogram:
    """Bars are percentages, so that a slice can be compared with the whole column's `outline`."""

    def __init__(self, everyone: Array) -> None:
        # Bars are centred on the stops, so rounded values never sit on an edge.
        stops = Stops.over(everyone, int(np.clip(1.5 * np.sqrt(len(everyone)), 8, 30)))
        self.step = stops.step
        self.edges = np.append(stops.places, stops.high + stops.step) - stops.step / 2
        self._sides = self.edges[:-1], self.edges[1:]
        shares = self.shares(everyone)
        self._axis = Axis(0, min(105, 2.2 * shares.max()), LABEL)
        steps = np.concatenate([[0], np.repeat(shares, 2), [0]])
        self.outline: list[Mark] = [
            Curve(steps, np.repeat(self.edges, 2), tone="data", width=1.5, dash="dotted"),
            self._key("dotted: all the data", "data"),
        ]

    def shares(self, values: Array) -> Array:
        counts, _ = np.histogram(np.clip(values, self.edges[0], self.edges[-1]), self.edges)
        return 100 * counts / max(1, len(values))

    def axis(self, values: Array) -> Axis:
        """One scale for all slices, except those in which a bar would run off it."""
        return self._axis if self._axis.holds(self.shares(values)) else Axis(0, 105, LABEL)

    def bars(self, values: Array, mean: float) -> list[Mark]:
        low, high = self._sides
        return [
            Boxes(0.0, low, self.shares(values), high, tone="second", opacity=0.4),
            Rule(y=mean, tone="ink", dash="solid", width=2, label="slice mean"),
        ]

    def normal_curve(self, mean: float, sd: float) -> list[Mark]:
        """The curve on the scale of the bars. With no spread there is none."""
        if not sd > 0:
            return []
        curve = Curve(100 * self.step * BELL / sd, mean + sd * Z)
        return [curve, self._key("curve: normal, from the line and its RMS error", "fit")]

    def _key(self, words: str, tone: Tone) -> Text:
        return Text(0.0, self.edges[0], words, tone=tone, align="left", dx=8, dy=-14, size=0.9)
