from scipy import stats

from regression_kit.stats.five_numbers import FiveNumbers
from tests.answers import assert_close


def test_a_slice_is_normal_about_the_line():
    line, in_slice = FiveNumbers(mean_x=60, sd_x=10, mean_y=70, sd_y=5, r=0.6), stats.norm(76, 4)
    assert_close([line.predict(80), line.rms_error, line.reverse().slope], [76, 4, 1.2])
    assert_close(line.percentile_in_slice(x=80, y=71), 100 * in_slice.cdf(71))
    assert_close(line.value_in_slice(x=80, percentile=90), in_slice.ppf(0.9))
