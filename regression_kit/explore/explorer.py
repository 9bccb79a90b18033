"""The class that explorers derive from. Calling one gives it a host, which is a Jupyter widget."""

from typing import Any, Self

from regression_kit.errors import DataError
from regression_kit.explore.help import add_help
from regression_kit.explore.plain import PlainExplorer

MOST_POINTS = 200_000


class _Hosted(type):
    """`points(...)` is the widget around `points.plain(...)`, and still counts as a `points`."""

    def __call__(cls: Any, *arguments: Any, **keywords: Any) -> Any:
        from regression_kit.explore.jupyter.widget import widget_around

        return widget_around(cls.plain(*arguments, **keywords))

    def __instancecheck__(cls, thing: object) -> bool:
        return issubclass(getattr(type(thing), "explorer_class", type(thing)), cls)


class Explorer(PlainExplorer, metaclass=_Hosted):
    """Declare settings, write `draw`, and call `super().__init__(**settings)` last.

    `draw` is also called for states that may never come, to have their scenes ready before the
    pointer gets there. So it must read settings from `state`, not `self`, and change nothing.
    """

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        add_help(cls)

    @classmethod
    def plain(cls, *arguments: Any, **keywords: Any) -> Self:
        """The explorer by itself, with no widget."""
        # None stands for a default that is yet to be worked out from the data.
        unset = [name for name, each in cls.settings.items() if each.default is None]
        given = {k: value for k, value in keywords.items() if not (k in unset and value is None)}
        return type.__call__(cls, *arguments, **given)


def refuse_too_many(n: int, most: int = MOST_POINTS) -> None:
    if n > most:
        raise DataError(
            f"This explorer shows at most {most:,} points, and there are {n:,}. "
            f"Explore a sample: data.sample({most:_}, random_state=1)."
        )
