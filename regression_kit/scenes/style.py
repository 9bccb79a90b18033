"""The house style, which both painters read.

The hues follow Okabe and Ito's palette for colour-blind readers, darkened or lightened until each
can also be read as text on its paper. Colour is never the only cue: lines also differ by dash and
label, and groups by shape.
"""

from typing import Any, Literal

Tone = Literal["data", "fit", "second", "third", "fourth", "muted", "ink", "grid", "paper"]
Shape = Literal["circle", "triangle", "square", "diamond", "plus", "ring"]
Dash = Literal["solid", "dashed", "dotted"]

LIGHT: dict[Tone, str] = {
    "data": "#0068a5",
    "fit": "#bf4700",
    "second": "#00785a",
    "third": "#a23f84",
    "fourth": "#8a6500",
    "muted": "#646b76",
    "ink": "#1d2430",
    "grid": "#e6e9ed",
    "paper": "#ffffff",
}
DARK: dict[Tone, str] = {
    "data": "#62baf0",
    "fit": "#ff9552",
    "second": "#3cd3a4",
    "third": "#eb9ccd",
    "fourth": "#f0cb4a",
    "muted": "#a3abb7",
    "ink": "#eceff3",
    "grid": "#2d3138",
    "paper": "#111111",
}

FEW = 80  # so few points are drawn over the labels, since each of them matters

GROUPS: tuple[tuple[Tone, Shape], ...] = (
    ("data", "circle"),
    ("fit", "triangle"),
    ("second", "square"),
    ("third", "diamond"),
    ("fourth", "plus"),
    ("muted", "ring"),
)

# For figures drawn with plain matplotlib: `plt.style.use(rk.STYLE)`.
STYLE: dict[str, Any] = {
    "axes.prop_cycle": f"cycler(color={[LIGHT[tone] for tone, _ in GROUPS]})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": LIGHT["muted"],
    "axes.labelcolor": LIGHT["ink"],
    "axes.titlesize": "medium",
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": LIGHT["grid"],
    "patch.facecolor": LIGHT["data"],
    "text.color": LIGHT["ink"],
    "xtick.color": LIGHT["muted"],
    "ytick.color": LIGHT["muted"],
    "legend.frameon": False,
    "figure.figsize": (6.4, 3.6),
}


def dot(n: int) -> tuple[float, float]:
    """The radius in pixels and the opacity at which a cloud of n points shows its density."""
    radius = min(5.0, max(1.0, 13 / max(n, 1) ** 0.25))
    return radius, 0.9 if n <= 60 else 0.7 if n <= 400 else 0.5 if n <= 5000 else 0.35
