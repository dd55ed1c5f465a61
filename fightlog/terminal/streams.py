"""Standard output and error that may fail: a closed pipe, or a full disk.

A command that has written must not then report a failure, or whoever ran it would run it again.
"""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any


class OutputFailed(Exception):
    """Not an OSError, since Typer and Rich would each turn that into an exit status of their own."""

    def __init__(self, error: OSError) -> None:
        super().__init__(f"The output can't be used: {error.strerror or error}.")
        self.is_closed_pipe = isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL  # on Windows


class _Guarded:
    """A stream that reports its first failure, and throws away all that it is given afterwards."""

    def __init__(self, stream: Any, on_failure: Callable[[OutputFailed], None]) -> None:
        self._stream = stream
        self.on_failure = on_failure

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @property
    def buffer(self) -> "_Guarded":
        return _Guarded(self._stream.buffer, self.on_failure)

    def write(self, text: str | bytes) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._fail(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123 (pathlib is slow to import)
            os.dup2(nowhere.fileno(), self._stream.fileno())
        self.on_failure(OutputFailed(error))


def _stop(failure: OutputFailed) -> None:
    raise failure


def _carry_on(failure: OutputFailed) -> None:
    print(f"{failure} The work is saved all the same, so don't repeat it.", file=sys.stderr)


@contextmanager
def guarded_streams() -> Iterator[None]:
    """If standard output fails, raise OutputFailed. If standard error does, there is nobody to tell."""
    output: Any = _Guarded(sys.stdout, _stop)
    errors: Any = _Guarded(sys.stderr, lambda failure: None)
    with redirect_stdout(output), redirect_stderr(errors):
        yield


def mark_saved() -> None:
    """Something has been written. From here on, a failure to print is not the command's failure."""
    if isinstance(sys.stdout, _Guarded):
        sys.stdout.on_failure = _carry_on
