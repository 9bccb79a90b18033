import numpy as np

from regression_kit.stats.smooth import bisquare, loess, tricube
from tests.answers import assert_close, each_case, table


def test_the_weights_by_hand():
    u = np.array([-2, -0.5, 0, 1])
    assert_close(tricube(u), [0, (7 / 8) ** 3, 1, 0])
    assert_close(bisquare(u), [0, (3 / 4) ** 2, 1, 0])


@each_case("loess", lambda case: case["inputs"]["span"] <= 1)
def test_the_definition_equals_r(case):
    given, data = case["inputs"], table(case)
    x, y = (data[given[name]].to_numpy(float) for name in "xy")
    iterations = 3 * (given["family"] == "symmetric")
    assert_close(loess(x, y, given["span"], given["degree"], iterations), case["outputs"]["fitted"])
