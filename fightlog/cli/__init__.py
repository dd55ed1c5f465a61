"""The `fightlog` program. Exit status: 0 done; 1 refused, bad file or failed audit; 2 wrong usage."""

import gc
import io
import os
import sys

_INTERRUPTED = 130  # the status that a shell reports for SIGINT


def start() -> None:
    """The entry point of the process."""
    # Imports create many objects but no garbage, so collecting during them, or at exit, only costs time.
    gc.set_threshold(100_000)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the program was started with this stream closed
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    try:
        main()
    finally:
        gc.freeze()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe would otherwise choke on − and →
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        from fightlog.cli.dispatch import run  # slow enough that Ctrl-C may come meanwhile

        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
