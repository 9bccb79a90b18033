"""The way from a scene to matplotlib, which is not loaded until a picture is wanted."""

from typing import TYPE_CHECKING

from regression_kit.errors import DataError
from regression_kit.scenes.scene import Scene

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from regression_kit.scenes.still import Still


def still_of(scene: Scene) -> "Still":
    """The scene as a matplotlib figure."""
    from regression_kit.scenes.still import paint

    return paint(scene)


def drawn_on(ax: "Axes", scene: Scene) -> "Axes":
    """The user's own axes, with the scene's first panel added."""
    from matplotlib.axes import Axes

    from regression_kit.scenes.still import paint_on

    if not isinstance(ax, Axes):
        raise DataError(
            f"ax must be one matplotlib Axes, as from figure, ax = plt.subplots(), but it is a "
            f"{type(ax).__name__}."
        )
    paint_on(ax, scene)
    return ax
