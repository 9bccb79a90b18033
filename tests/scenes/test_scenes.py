"""Numbers as text, axes, and the still painter."""

import io
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.ticker import MaxNLocator
from PIL import Image

from regression_kit import scenes as s
from regression_kit.scenes.still import paint
from regression_kit.scenes.still_marks import flattened
from regression_kit.scenes.style import DARK, LIGHT

UNIT = s.Axis(0, 10)


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (0.970870, None, "0.9709"),
        (9.99996, None, "10.00"),
        (14787.47, None, "14787"),
        (-0.0532221, None, "-0.05322"),
        (4.484127e-6, None, "4.484e-06"),
        (-0.0001, 3, "0.000"),
        (0.9994, 3, "0.999"),
        (0.9996, 3, "0.9996"),
        (-0.99996, 3, "-0.99996"),
        (1 - 1e-12, 3, "1.000"),
        (1.0004, 3, "1.000"),
        (np.nan, 3, "undefined"),
    ],
)
def test_number_text(value, decimals, text):
    assert s.number_text(value, decimals) == text


@given(st.floats(-1e13, 1e13), st.floats(1e-9, 1e3), st.integers(-20, 20))
def test_ticks_are_distinct_and_say_where_they_are(centre, share, power):
    low = centre * 10.0**power
    high = low + share * max(abs(low), 10.0**power)
    ticks = s.Axis.around([low, high]).ticks
    assert len(set(ticks.values())) == len(ticks) >= 2
    for place, text in ticks.items():
        assert float(text) == pytest.approx(place, abs=1e-3 * (high - low))


@pytest.mark.parametrize("most", [2, 3, 4, 5, 8, 50])
def test_ticks_fall_where_matplotlib_would_put_them(most):
    random, locator = np.random.default_rng(most), MaxNLocator(most, steps=[1, 2, 5, 10])
    sizes = 10 ** random.uniform(-9, 12, (500, 1))
    ends = random.normal(size=(500, 2)) + 10 ** random.uniform(-2, 5, (500, 1))
    ranges = list(np.sort(ends * sizes))
    if most >= 8:  # Axes and sliders may also end exactly on a tick.
        ranges += list(np.sort(random.integers(-60, 60, (500, 2))) / 10)
    for low, high in ranges:
        slack, places = 1e-9 * (high - low), locator.tick_values(low, high)
        inside = places[(low - slack <= places) & (places <= high + slack)]
        if low < high:
            assert list(s.round_ticks(low, high, most)) == pytest.approx(inside, abs=1e3 * slack)


@pytest.mark.parametrize("values", [[], [np.nan], [0, 0], [0.7, 0.7], [-3e-20]])
def test_an_axis_has_a_length_whatever_the_values(values):
    axis = s.Axis.around(values)
    assert axis.low < axis.high and axis.holds(values)


def test_every_tone_can_be_read_as_text():
    def luminance(colour):
        channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
        linear = np.where(channels < 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    for palette in (LIGHT, DARK):
        for tone in palette.keys() - {"grid", "paper"}:
            low, high = sorted(luminance(palette[name]) for name in (tone, "paper"))
            assert high / low >= 4.5, tone  # WCAG's level AA


def test_labels_are_text_and_not_mathematics():
    price = r"$5 \bad{ $"
    marks = [s.Line(0, 0, 1, label=price), s.Points(1.0, 1.0, label=price), s.Text(2, 2, price)]
    panel = s.Panel(s.Axis(0, 1, price, ticks={0: price}), s.Axis(0, 3, price), marks, title=price)
    png, details = s.still_of(
        s.Scene([panel], [s.Readout("a", price, 1.0)], note=price)
    )._repr_png_()
    assert Image.open(io.BytesIO(png)).format == "PNG" and price in details["alt"]


def test_residual_squares_are_square_on_the_page():
    gaps = s.Gaps(np.array([5.0]), np.array([80.0]), s.Line(0, 50, 1), squares=True)
    (axes,) = s.still_of(s.Scene([s.Panel(UNIT, s.Axis(0, 100), [gaps])])).axes
    corners = axes.collections[-1].get_paths()[0].vertices
    assert corners[:2] == pytest.approx(np.array([[5, 80], [5, 55]]))
    width, height = np.ptp(axes.transData.transform(corners), axis=0)
    assert width == pytest.approx(height)


def test_a_leaning_gap_ends_at_the_foot_of_the_perpendicular():
    gaps = s.Gaps(np.array([2.0]), np.array([6.0]), s.Line(0, 0, 1), run=-1, rise=1)
    (axes,) = s.still_of(s.Scene([s.Panel(UNIT, UNIT, [gaps])])).axes
    assert axes.collections[-1].get_segments()[0].tolist() == [[2, 6], [4, 4]]


@pytest.mark.parametrize(
    ("turn", "tilt", "seen"), [(0, 0, (1, 0)), (0, 90, (1, -1)), (90, 0, (1, 0))]
)
def test_a_camera_looks_from_the_front_the_top_and_the_side(turn, tilt, seen):
    corner = s.Text(10, 0, "", z=5)
    (mark,) = flattened(
        s.Panel(UNIT, UNIT, [corner], z=UNIT, camera=s.Camera("", turn, tilt))
    ).marks
    assert (mark.x, mark.y) == pytest.approx(seen)


def test_a_label_moves_away_from_points():
    x = np.linspace(3, 10, 30)
    placed = s.clear_of(
        s.Line(5, 5, 0, label="a label"), (UNIT, UNIT), x, 5 + 0.3 * (-1) ** np.arange(30)
    )
    assert placed.at < 0.2


def test_heavy_libraries_load_on_first_use_and_pyplot_never():
    code = """if True:
        import sys, regression_kit as rk
        assert not {"matplotlib", "ipywidgets", "scipy.stats"} & sys.modules.keys()
        rk.explore.points(x=[1, 2, 3], y=[1, 3, 2])._repr_mimebundle_()
        assert "matplotlib.pyplot" not in sys.modules
    """
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_long_labels_of_narrow_panels_do_not_touch():
    panel = s.Panel(s.Axis(0, 1, "Students who took the test in their last year (%)"), UNIT, [])
    figure = paint(s.Scene([panel] * 3))
    first, second, _ = (axes.xaxis.label.get_window_extent() for axes in figure.axes)
    assert first.x1 < second.x0
