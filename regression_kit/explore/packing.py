"""Carries a built explorer to a host that has NumPy alone, where `pickle.loads` gives it back."""

import io
import pickle
from typing import Any

from regression_kit.explore.plain import PlainExplorer

# Only an explorer's `data` and `fit` need these, and they would need pandas to be loaded.
LEFT_BEHIND = ("pandas.", "regression_kit.data.", "regression_kit.models.")


class _Packer(pickle.Pickler):
    def reducer_override(self, part: Any) -> Any:
        is_left = f"{type(part).__module__}.".startswith(LEFT_BEHIND)
        return (type(None), ()) if is_left else NotImplemented


def pack(explorer: PlainExplorer) -> bytes:
    """A pickle of the explorer as it stands, with None in place of its tables and fits."""
    file = io.BytesIO()
    _Packer(file).dump(explorer)
    return file.getvalue()
