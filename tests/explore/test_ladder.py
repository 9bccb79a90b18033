import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regression_kit.explore.parts.ladder import Rung


@settings(derandomize=True, deadline=None)
@given(st.integers(-20, 20), st.floats(1e-6, 1e6))
def test_a_rung_keeps_the_order_and_can_be_undone(tenths, value):
    rung, values = Rung(tenths / 10), np.array([value, 2 * value])
    assert np.diff(rung.of(values)) > 0
    assert rung.undo(rung.of(values)) == pytest.approx(values)


@pytest.mark.parametrize(("power", "value"), [(0.5, -2.0), (2, -4.0), (-1, 3.0), (0, 1e4)])
def test_what_is_the_power_of_no_usable_number_has_no_way_back(power, value):
    assert np.isnan(Rung(power).undo(np.array([value])))


def test_labels():
    labels = [Rung(power).label("y", "Y (m)") for power in (-1, -0.5, 0, 0.3, 0.5, 1, 2)]
    assert labels == ["−1/y", "−1/y^0.5", "log(y)", "y^0.3", "√y", "Y (m)", "y²"]
    assert [Rung(power).label("a + b", "") for power in (0, 2)] == ["log(a + b)", "(a + b)²"]
