"""A column's cells, grouped by how they are spelt, so that each spelling is studied only once.

12,5 and 37,4 are spelt alike. What numbers.py finds out about one holds for the other, since it
asks nothing of a digit but whether it is a 0 at the start or the end.
"""

from itertools import repeat

import numpy as np
import pandas as pd

from regression_kit.data.columns import Array, Mask
from regression_kit.data.files.grid import Cells
from regression_kit.data.files.numbers import as_python

_ONES = str.maketrans("23456789", "11111111")
# For each decimal mark, the changes of single characters that make most spellings Python's.
_SWAPS = {mark: str.maketrans(f"{mark}−", ".-", f"{other} '’%$€£") for mark, other in (".,", ",.")}


class Spellings:
    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.is_text = np.fromiter(map(isinstance, cells, repeat(str)), bool, len(cells))
        self._texts = np.where(self.is_text, cells, "")
        self._joined = "\0".join(self._texts.tolist())
        spelt = self._joined.translate(_ONES).replace("101", "111").replace("1001", "1111")
        self._codes, _ = pd.factorize(self._parted(spelt))
        # Codes count up from 0 in order of appearance.
        self.firsts = np.flatnonzero(np.diff(np.maximum.accumulate(self._codes), prepend=-1))
        self.examples: list[str] = self._texts[self.firsts].tolist()

    def _parted(self, joined: str) -> Cells:
        return np.fromiter(joined.split("\0"), object, len(self.cells))

    def like(self, examples: set[str]) -> Mask:
        """Which cells are text that is spelt like one of these."""
        return (
            np.array([each in examples for each in self.examples], bool)[self._codes] & self.is_text
        )

    def in_python(self, mark: str, examples: set[str]) -> Cells:
        """Cells spelt like those numbers as Python writes them, and other text as "nan"."""
        swaps = _SWAPS[mark]
        unchanged = all(text == text.translate(swaps) for text in examples)
        texts = self._texts.copy() if unchanged else self._parted(self._joined.translate(swaps))
        odd = self.like(
            {text for text in examples if text.translate(swaps) != as_python(text, mark)}
        )
        texts[odd] = [as_python(text, mark) for text in self._texts[odd]]
        texts[~self.like(examples)] = "nan"
        texts[~self.is_text] = self.cells[~self.is_text]
        return texts

    def values(self, mark: str) -> Array:
        """NaN where a cell is no number."""
        numbers = {text for text in self.examples if as_python(text, mark)}
        return self.in_python(mark, numbers).astype(float)
