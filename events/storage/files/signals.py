"""Cleaning up before a signal ends the program, without making it deaf to that signal."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

_FATAL = [each for each in signal.Signals if each.name in ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM")]
_NUDGE_SECONDS = 0.05
_DONE = b"\0"  # the number of no signal


@contextmanager
def before_a_fatal_signal(clean_up: Callable[[], None]) -> Iterator[None]:
    def die(number: int, frame: FrameType | None) -> None:
        clean_up()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():  # no other may handle signals
            for each in _FATAL:
                _handle(stack, each, die)
            _wake_for_signals(stack)
        yield


def _handle(stack: ExitStack, number: int, handler: Callable[[int, FrameType | None], None]) -> bool:
    """A signal that the program ignores, or handles itself as Python does Ctrl-C, is left to it."""
    if signal.getsignal(number) != signal.SIG_DFL:
        return False
    stack.callback(lambda: signal.getsignal(number) is handler and signal.signal(number, signal.SIG_DFL))
    signal.signal(number, handler)
    return True


def _wake_for_signals(stack: ExitStack) -> None:
    """Python runs a handler between instructions, or when the signal interrupts a wait. One that comes with
    part of a line does neither, and would wait for the rest. So a thread follows it with a harmless one.
    """
    if sys.platform == "win32" or not _handle(stack, signal.SIGURG, lambda *_: None):
        return
    reader, writer = os.pipe()
    stack.callback(os.close, writer)
    os.set_blocking(writer, False)
    main = threading.get_ident()

    def nudge() -> None:
        # A nudge is a signal too, so they go on until the block ends, in case one is missed as well.
        with open(reader, "rb", buffering=0) as arrivals:  # noqa: PTH123, as it is no path
            while (numbers := arrivals.read(4096)) and _DONE not in numbers:
                time.sleep(_NUDGE_SECONDS)
                signal.pthread_kill(main, signal.SIGURG)

    thread = threading.Thread(target=nudge, daemon=True)
    thread.start()
    stack.callback(thread.join)
    stack.callback(os.write, writer, _DONE)
    others = signal.set_wakeup_fd(writer)
    stack.callback(signal.set_wakeup_fd, others)
    if others != -1:  # an event loop's, which must go on hearing of signals
        signal.set_wakeup_fd(others)
