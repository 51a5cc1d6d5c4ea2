"""The `hybrid` command. Next to nothing is imported here, so that Ctrl-C is handled from the start."""

from __future__ import annotations

import os
import signal
import sys
from contextlib import suppress
from threading import Timer
from types import FrameType

_INTERRUPTED = 130
_SECONDS_TO_RETRY = 0.05


def main(argv: list[str] | None = None) -> int:
    """Return 0 if all was done, 1 if some items failed, and 2 for wrong usage or unreadable input."""
    try:
        from hybrid.cli.commands import run_command

        return run_command(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return _INTERRUPTED


def script() -> None:
    """`main` as a whole process. It ends at once: taking torch apart is slow, and workers end with their parent."""
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, _interrupt)
    # Torch's idle threads spin for milliseconds. Where another process wants the cores too, both then crawl.
    if "OMP_WAIT_POLICY" not in os.environ:
        os.environ.setdefault("GOMP_SPINCOUNT", "1000")
    code = main()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with suppress(OSError, AttributeError):
        sys.stdout.flush()
    os._exit(code)


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Wait for an import to end: a library that is interrupted there may swallow the exception, or raise another."""
    while frame and frame.f_globals.get("__name__") != "importlib._bootstrap":
        frame = frame.f_back
    if frame is None:
        raise KeyboardInterrupt
    Timer(_SECONDS_TO_RETRY, os.kill, (os.getpid(), number)).start()
