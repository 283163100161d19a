"""A progress bar for batches, on a terminal only."""

import sys
import time
from collections.abc import Generator, Iterable
from typing import TypeVar

_Item = TypeVar("_Item")

_QUIET_SECONDS = 0.3  # a short run is over before a bar would help


def with_progress(results: Iterable[_Item], total: int) -> Generator[_Item, None, None]:
    """Pass the results on. The bar is gone whenever the caller may print to the terminal."""
    if total < 2 or not sys.stderr.isatty():
        yield from results
        return
    from rich.console import Console
    from rich.control import Control
    from rich.progress_bar import ProgressBar
    from rich.segment import ControlType

    console = Console(stderr=True, highlight=False)
    erase = Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2))
    shown_from = time.monotonic() + _QUIET_SECONDS
    try:
        for done, result in enumerate(results, 1):
            console.control(erase)
            yield result
            if console.is_interactive and time.monotonic() >= shown_from:
                sys.stdout.flush()
                console.print(f"{done}/{total} files ", end="")
                console.print(ProgressBar(total, done, min(40, console.width // 2)), end="")
    finally:
        console.control(erase)
