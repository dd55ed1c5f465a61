"""Making a file so that it appears whole or not at all, and is still there after a power cut."""

import atexit
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from events.errors import FileProblem
from events.storage.failures import AlreadyThere, require_file
from events.storage.files.signals import before_a_fatal_signal
from events.text import encodable

if sys.platform != "win32":
    import fcntl

# SQLite takes a file with one of these after a database's name to be a part of that database.
_COMPANIONS = ("-journal", "-wal", "-shm")

# Each draft under way, and its process, since a forked child must not remove its parent's.
_drafts: dict[str, int] = {}


@contextmanager
def drafted(path: str, *, overwrite: bool = False, is_database: bool = False) -> Iterator[str]:
    """An empty file to write to. It takes its real name only when it is whole."""
    if not overwrite and os.path.lexists(path):
        raise AlreadyThere(path)
    require_file(path, create=True)
    folder = os.path.dirname(os.path.abspath(path))
    try:
        with _temporary(folder, 0o644 if is_database else 0o666) as draft:
            yield draft
            _sync(draft, os.O_RDWR)
            if is_database:
                _set_aside_companions(path, folder)
            (os.replace if overwrite else _publish)(draft, path)
    except OSError as error:
        raise FileProblem(f"{encodable(path)} can't be written: {error.strerror}.") from None
    _sync_folder(folder)


def require_name_of_its_own(path: str) -> None:
    """SQLite would delete a fight that it took for the journal of another."""
    for ending in _COMPANIONS:
        if path.endswith(ending) and os.path.isfile(owner := path.removesuffix(ending)):
            raise FileProblem(encodable(f"The name {path} is kept for a part of {owner}. Choose another."))


@contextmanager
def _temporary(folder: str, permissions: int) -> Iterator[str]:
    """A file that goes when the block ends, or when a signal ends the program first."""
    draft = os.path.join(folder, f".fightlog-{os.urandom(6).hex()}.part")
    with before_a_fatal_signal(_remove_drafts):
        try:
            _drafts[draft] = os.getpid()
            os.close(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, permissions))
            yield draft
        finally:
            _remove(draft)


def _remove(draft: str) -> None:
    with suppress(OSError):
        os.remove(draft)
    _drafts.pop(draft, None)


@atexit.register  # a second Ctrl-C can interrupt the cleaning up after the first
def _remove_drafts() -> None:
    for draft, process in list(_drafts.items()):
        if process == os.getpid():
            _remove(draft)


def _set_aside_companions(path: str, folder: str) -> None:
    """SQLite would roll a journal left by an earlier file of this name into the new one.

    It is renamed and not removed, since that file may only have been moved, and still need it.
    """
    if not _companions(path):
        return
    with alone_in(folder):
        companions = _companions(path)
        if os.path.lexists(path):  # another program got there first, and these are its own
            raise AlreadyThere(path)
        set_aside(path, companions)


def set_aside(path: str, companions: list[str]) -> None:
    mark = os.urandom(3).hex()
    for companion in companions:
        os.rename(companion, f"{path}.old-{mark}{companion.removeprefix(path)}")
    _sync_folder(os.path.dirname(os.path.abspath(path)))


def _companions(path: str) -> list[str]:
    return [path + ending for ending in _COMPANIONS if os.path.lexists(path + ending)]


@contextmanager
def alone_in(folder: str) -> Iterator[None]:
    """Keep out other programs that are setting a journal aside, or one might take the other's new one."""
    with ExitStack() as stack:
        if sys.platform != "win32":  # which lets nobody rename a journal that is in use
            with suppress(OSError):  # some network drives can't lock a folder
                handle = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield


def _publish(draft: str, path: str) -> None:
    try:
        os.link(draft, path)  # unlike a rename, it fails if another program got there first
    except OSError:
        if os.path.lexists(path):
            raise AlreadyThere(path) from None
        os.rename(draft, path)  # some drives have no links


def _sync(path: str, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
        if sys.platform == "darwin":  # where that leaves the data in the drive's cache
            with suppress(OSError):  # some network drives can do no more
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    finally:
        os.close(handle)


def _sync_folder(folder: str) -> None:
    with suppress(OSError):  # Windows can't open a folder, and needn't
        _sync(folder, os.O_RDONLY)
