import numpy as np

from regression_kit.stats.fast.qr import decompose
from tests.answers import assert_close


def test_q_times_r_is_the_centred_matrix_even_with_an_aliased_column():
    a, b, y = np.random.default_rng(3).normal(size=(3, 9))
    matrix = np.column_stack([np.ones(9), a + 2000, 3 * a, b])
    qr = decompose(matrix, y, np.ones(9), intercept=True)
    q = qr.q(matrix)
    assert (qr.kept, qr.aliased) == ([0, 1, 3], [2])
    assert_close(q.T @ q, np.eye(3))
    assert_close(q @ qr.qtx, matrix - [0, *matrix.mean(axis=0)[1:]])
    assert_close(qr.tolerance, [1, 1, 1 - np.corrcoef(a, b)[0, 1] ** 2])
    assert qr.estimable(np.array([[1, 2001, 3, 0], [1, 2001, 4, 0.0]])).tolist() == [True, False]
