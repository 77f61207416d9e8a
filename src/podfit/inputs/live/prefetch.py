"""Runs list requests early on other threads, and returns their results in the caller's order."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from threading import Semaphore, Thread
from typing import Generic, TypeVar

from podfit.inputs.live.pagination import ProgressCallback
from podfit.inputs.live.server import MAX_CONCURRENT_REQUESTS

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
Task = Callable[[ProgressCallback], T]


class Prefetcher(Generic[K, T]):
    """Uses daemon threads, as an executor's would delay the exit after an error or Ctrl-C."""

    def __init__(self) -> None:
        self.on_progress: ProgressCallback = lambda *_: None
        """Receives the progress of the task that `get_result` waits for."""
        self._semaphore = Semaphore(MAX_CONCURRENT_REQUESTS)
        self._futures: dict[K, Future[T]] = {}
        self._progress: dict[K, tuple[str, int, int | None]] = {}
        self._awaited_key: K | None = None

    def start_task(self, key: K, task: Task[T]) -> None:
        if key not in self._futures:
            self._futures[key] = future = Future[T]()
            Thread(target=self._run_task, args=(key, task, future), daemon=True).start()

    def get_result(self, key: K, task: Task[T]) -> T:
        """Start `task` unless `key` is started, and return its result or raise its exception."""
        self._awaited_key = key
        self.start_task(key, task)
        if key in self._progress:
            self.on_progress(*self._progress[key])
        return self._futures.pop(key).result()

    def _run_task(self, key: K, task: Task[T], future: "Future[T]") -> None:
        with self._semaphore:
            try:
                future.set_result(task(partial(self._report_progress, key)))
            except Exception as error:  # noqa: BLE001 (`get_result` raises it)
                future.set_exception(error)

    def _report_progress(self, key: K, resource: str, count: int, total: int | None) -> None:
        self._progress[key] = resource, count, total
        if key == self._awaited_key:
            self.on_progress(resource, count, total)
