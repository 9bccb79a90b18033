"""The one error that the kit raises for input that it cannot use."""

from collections.abc import Iterable
from difflib import get_close_matches


class DataError(ValueError):
    """Input that cannot be used. The message names the cause and the way out."""

    __module__ = "regression_kit"


def unknown_name(kind: str, name: object, known: Iterable[object]) -> DataError:
    """The error for a misspelt column, dataset or exercise, with the likeliest meaning."""
    names = [str(each) for each in known]
    by_folded = {each.casefold().strip(): each for each in names}
    # Comparing two names takes time as the product of their lengths.
    close = get_close_matches(str(name)[:100].casefold().strip(), by_folded, n=1)
    guess = f" Did you mean {by_folded[close[0]]!r}?" if close else ""
    listed = ", ".join(names[:30]) + (", ..." if len(names) > 30 else "")
    return DataError(f"There is no {kind} named {name!r}.{guess} The choices are: {listed}.")
