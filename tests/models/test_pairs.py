"""The still scatterplot matrix, read back from the figure and compared with pandas."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import PathCollection

import regression_kit as rk
from regression_kit.scenes.matrix import Columns, Matrix

ROAD = rk.load("road")


def dots(axes):
    clouds = [c.get_offsets() for c in axes.collections if isinstance(c, PathCollection)]
    return [np.ma.compress_rows(np.ma.masked_invalid(cloud)) for cloud in clouds]


def test_the_row_is_the_vertical_axis_and_the_column_the_horizontal():
    names = ["deaths", "fuel", "popden"]
    figure = rk.pairs(ROAD, names, logged="popden", correlations=True)
    shown = ROAD.assign(popden=np.log10(ROAD.popden))
    for (row, column), axes in np.ndenumerate(np.reshape(figure.axes, (3, 3))):
        x, y = shown[names[column]], shown[names[row]]
        if row != column:
            assert dots(axes)[0] == pytest.approx(np.column_stack([x, y]))
            assert axes.texts[0].get_text() == f"r = {x.corr(y):.2f}"
    assert figure.axes[-1].texts[0].get_text() == "log10(popden)"


def test_every_way_of_naming_the_columns():
    wanted = "Scatterplot matrix of deaths, fuel, for 26 rows."
    assert repr(rk.pairs(ROAD[["state", "deaths", "fuel"]])) == wanted
    assert repr(rk.pairs(data=ROAD, columns=["deaths", "fuel"])) == wanted
    assert repr(rk.pairs("deaths ~ fuel", ROAD)) == wanted
    assert repr(rk.pairs(x=ROAD.fuel, y=ROAD.deaths)) == wanted
    assert "deaths, log2(fuel), temp" in repr(rk.pairs("deaths ~ log2(fuel) + temp", ROAD))


def test_groups_are_apart_and_rows_in_no_group_are_still_drawn():
    birds = rk.load("penguins")
    figure = rk.pairs(birds, ["body_mass_g", "bill_depth_mm"], by="sex")
    counts = birds.dropna(subset="body_mass_g").groupby("sex", dropna=False).size()
    assert [len(cloud) for cloud in dots(figure.axes[1])] == list(counts)
    assert "female, male, (missing)" in repr(figure) and "2 rows lack a value" in repr(figure)
    assert "2007, 2008, 2009" in repr(rk.pairs(birds, ["body_mass_g", "bill_depth_mm"], by="year"))


def test_a_histogram_counts_every_value():
    columns = Columns({"temp": ROAD.temp.to_numpy(float)}, {"temp": "Temperature"}, [], ROAD.index)
    bars = Matrix(columns).panel("temp", "temp").marks[0]
    counts, _ = np.histogram(ROAD.temp, np.append(bars.x0, bars.x1[-1]))
    heights = np.nan_to_num(bars.y1 - bars.y0)
    assert counts.sum() == 26 and heights / heights.max() == pytest.approx(counts / counts.max())


def test_constant_empty_and_extreme_columns_still_draw():
    table = pd.DataFrame(
        {"$a$": [1e80, 2e80, 4e80], 0: [1e-80, None, 3e-80], "same": 7, "empty": np.nan}
    )
    figure = rk.pairs(table, list(table), correlations=True)
    assert figure._repr_png_() and "same does not vary" in repr(figure)
    assert figure.axes[2].texts[0].get_text() == "r = undefined"
    assert figure.axes[1].texts[0].get_text() == "r = 1.00"


@pytest.mark.parametrize(
    ("table", "keywords", "message"),
    [
        (ROAD, {"columns": ["deaths", "feul"]}, "Did you mean 'fuel'"),
        (ROAD, {"columns": ["deaths", "state"]}, "state must hold numbers"),
        (ROAD, {"columns": "deaths"}, "2 columns of numbers"),
        (ROAD.head(0), {"columns": ["deaths", "fuel"]}, "at least 1 row"),
        (ROAD, {"logged": "rural"}, "rural is 0 or negative in row DC"),
        (ROAD, {"logged": "state"}, "no column in this matrix"),
        (ROAD, {"by": "state"}, "At most 6 groups"),
        (pd.DataFrame(np.eye(13)), {}, "at most 12 columns"),
        (None, {}, "must be a DataFrame"),
    ],
)
def test_bad_input_is_refused(table, keywords, message):
    with pytest.raises(rk.DataError, match=message):
        rk.pairs(table, **keywords)
