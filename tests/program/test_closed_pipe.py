import errno

import pytest

from fightlog.terminal.streams import OutputFailed


@pytest.mark.parametrize(
    ("number", "is_one"), [(errno.EPIPE, True), (errno.EINVAL, True), (errno.ENOSPC, False)]
)
def test_a_closed_pipe_is_known_by_windows_error_too(number, is_one):
    assert OutputFailed(OSError(number, "")).is_closed_pipe == is_one
