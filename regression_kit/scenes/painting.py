"""The way from a scene to matplotlib, which is not loaded until a picture is wanted."""

from typing import TYPE_CHECKING

from regression_kit.scenes.scene import Scene

if TYPE_CHECKING:
    from regression_kit.scenes.still import Still


def still_of(scene: Scene) -> "Still":
    """The scene as a matplotlib figure."""
    from regression_kit.scenes.still import paint

    return paint(scene)
