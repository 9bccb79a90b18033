import numpy as np

from regression_kit.stats.lad import lad


def test_with_no_predictor_the_fit_is_the_median():
    assert lad(np.ones((5, 1)), np.array([9, 1, 400, 2, 3.0])).tolist() == [3]


def test_points_with_one_x_fix_no_line_and_are_passed_over():
    matrix = np.column_stack([np.ones(6), [0, 0, 0, 2, 2, 2]])
    assert lad(matrix, np.array([0, 1, 50, 4, 5, 6.0])).tolist() == [1, 2]
