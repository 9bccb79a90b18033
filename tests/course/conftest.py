import pytest

from tests.course.small import write_small


@pytest.fixture
def small(tmp_path):
    return write_small(tmp_path / "small")
