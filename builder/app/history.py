"""A History that lasts as long as the process."""

import threading
from collections import OrderedDict

from builder.app.store import Stored

_VERSIONS_KEPT = 500


class RecentHistory:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: OrderedDict[tuple[str, str], Stored] = OrderedDict()

    def keep(self, name: str, stored: Stored) -> None:
        key = name, stored.version
        with self._lock:
            self._kept[key] = stored
            self._kept.move_to_end(key)
            if len(self._kept) > _VERSIONS_KEPT:
                self._kept.popitem(last=False)

    def recall(self, name: str, version: str) -> Stored | None:
        return self._kept.get((name, version))
