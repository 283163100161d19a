"""Spread work over the cores, keeping results in order and few of them in memory."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Sequence
from typing import Any, TypeVar

from sfsaudit.model.errors import SfsauditError

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_WORTH_A_PROCESS = 4  # files; for fewer, starting it costs more than it saves
_MOST_ON_WINDOWS = 61  # all that one process can wait for there
_CHUNK = 8
_CHUNKS_AHEAD = 4  # a worker; results wait in memory while the output is slow

_work: tuple[Callable[[Any], Any], Sequence[Any], Any]  # set in each worker


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def in_order(
    work: Callable[[_Item], _Result], items: Sequence[_Item], jobs: int | None = None
) -> Generator[_Result, None, None]:
    """Yield `work(item)` for each item. Closing the generator stops the workers."""
    workers = min(jobs or cores(), len(items) // _WORTH_A_PROCESS)
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    if workers < 2:
        yield from map(work, items)
        return
    import multiprocessing
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    yield work(items[0])  # first here, so that forked workers inherit the loaded checks
    size = max(1, min(_CHUNK, len(items) // (workers * _CHUNKS_AHEAD)))
    stop = multiprocessing.RawValue("b", 0)  # no lock, which a killed worker could keep
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(work, items, stop))
    waiting: deque[Future[list[_Result]]] = deque()
    try:
        for start in range(1, len(items), size):
            waiting.append(pool.submit(_do_chunk, start, start + size))
            if len(waiting) > workers * _CHUNKS_AHEAD:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    except BrokenExecutor as error:
        raise SfsauditError("a worker process was killed; try --jobs 1") from error
    finally:
        stop.value = 1
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any], items: Sequence[Any], stop: Any) -> None:
    import signal
    import threading

    global _work
    _work = (work, items, stop)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do_chunk(start: int, end: int) -> list[Any]:
    work, items, stop = _work
    return [work(item) for item in items[start:end] if not stop.value]
