"""Invented settings for problems, each with five summary numbers that vary from draw to draw."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regression_kit.models.from_summary import SummaryLine


@dataclass(frozen=True)
class Variable:
    name: str
    unit: str
    mean: float
    sd: float
    step: float  # to which its values are rounded

    def rounded(self, value: float) -> float:
        return round(self.step * round(value / self.step), 6)

    def varied(self, random: "np.random.Generator") -> Self:
        mean = self.rounded(self.mean + self.sd * random.uniform(-0.4, 0.4))
        sd = self.rounded(self.sd * random.uniform(0.8, 1.2))
        return type(self)(self.name, self.unit, mean, sd, self.step)

    def unusual(self, random: "np.random.Generator") -> float:
        """A value that is well away from the mean, on either side."""
        return self.rounded(self.mean + self.sd * random.choice([-1, 1]) * random.uniform(0.7, 2.1))


# Who or what was measured, the two variables, and the sign of their correlation.
SETTINGS = [
    ("student", ("midterm score", "points", 62, 12, 1), ("final score", "points", 58, 15, 1), 1),
    ("runner", ("weekly distance", "km", 45, 14, 1), ("10 km time", "minutes", 52, 7, 1), -1),
    ("flat", ("floor area", "m²", 70, 18, 1), ("monthly rent", "euros", 950, 210, 10), 1),
    ("used car", ("age", "months", 72, 24, 1), ("price", "euros", 12000, 3000, 100), -1),
    ("oak", ("trunk diameter", "cm", 55, 14, 1), ("height", "m", 22, 4, 0.5), 1),
    ("winter day", ("temperature", "°F", 38, 8, 1), ("heating use", "kWh", 64, 15, 1), -1),
    ("newborn", ("birth length", "cm", 50, 2.2, 0.1), ("birth mass", "g", 3400, 450, 10), 1),
    ("driver", ("sleep", "hours", 7, 1.1, 0.1), ("reaction time", "ms", 310, 45, 5), -1),
    ("field", ("summer rainfall", "mm", 210, 50, 5), ("yield", "tonnes/ha", 7.5, 1.3, 0.1), 1),
    ("lake", ("altitude", "m", 1400, 400, 50), ("July temperature", "°C", 16, 3, 0.5), -1),
]


@dataclass(frozen=True)
class Setting:
    """`x` is the variable that is known, and `y` the one asked about, whichever is listed first."""

    subject: str
    x: Variable
    y: Variable
    r: float
    table: str

    @classmethod
    def draw(cls, random: "np.random.Generator") -> Self:
        subject, *pair, sign = SETTINGS[random.integers(len(SETTINGS))]
        both = [Variable(*each).varied(random) for each in pair]
        r = sign * int(random.integers(6, 18)) / 20
        rows = "".join(f"| {v.name} ({v.unit}) | {v.mean:g} | {v.sd:g} |\n" for v in both)
        table = (
            f"An invented study of many {subject}s gives an oval cloud of "
            f"points, with r = {r:g}.\n\n| | mean | SD |\n|:--|--:|--:|\n{rows}\n"
        )
        x, y = both[:: random.choice([-1, 1])]
        return cls(subject, x, y, r, table)

    @property
    def line(self) -> SummaryLine:
        return SummaryLine(self.x.mean, self.x.sd, self.y.mean, self.y.sd, self.r)
