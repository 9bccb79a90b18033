import subprocess
import sys

import numpy as np
import pytest

from regression_kit import DataError
from regression_kit.data import options


def test_good_values_come_back_as_plain_python():
    got = options.number("a", np.float32(1), 0, 1), options.whole("a", 3.0, 1, 5)
    assert [(type(each), each) for each in got] == [(float, 1), (int, 3)]
    assert options.flag("a", np.True_) is True
    assert options.choice("a", None, [None, "b"]) is None


@pytest.mark.parametrize("value", [0, 1.5, np.nan, np.inf, "0.5", True, None, [0.5], 10**400])
def test_number_names_the_parameter_and_its_range(value):
    with pytest.raises(DataError, match="span must be a number that is above 0 and at most 1, but"):
        options.number("span", value, 0, 1, open_low=True)


@pytest.mark.parametrize("value", [2.5, 0, 11, np.nan, "3", True])
def test_whole(value):
    with pytest.raises(DataError, match="whole number from 1 to 10"):
        options.whole("degree", value, 1, 10)


@pytest.mark.parametrize("value", ["c", None, ["a"], np.array(["a", "b"]), True])
def test_choice(value):
    with pytest.raises(DataError, match="one of 'a', 1"):
        options.choice("method", value, ["a", 1])


def test_seeds():
    def draw(seed):
        return options.generator(seed).random()

    assert draw(7) == draw(np.int8(7)) == np.random.default_rng(7).random()
    # The SHA-256 of "abc" is a published constant.
    digest = 0xBA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD
    assert draw("abc") == np.random.default_rng(digest).random()
    assert len({draw(seed) for seed in ["Zoë", "", -1, 1, None]}) == 5
    with pytest.raises(DataError, match="seed"):
        draw(0.5)


def test_one_value_or_several_as_a_list():
    given = None, "ab", 3, ("a", 1), np.array([1, 2])
    assert list(map(options.listed, given)) == [[], ["ab"], [3], ["a", 1], [1, 2]]


def test_options_and_rows_import_without_pandas():
    code = "import sys, regression_kit.data.options, regression_kit.data.rows; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded and {"pandas", "scipy"}.isdisjoint(loaded)
