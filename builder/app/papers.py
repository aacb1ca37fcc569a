"""What Muster keeps beside a list, because it has no place in the list's own file."""

from contextlib import suppress
from typing import ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from builder.app.store import Store
from builder.model.findings import MusterError
from builder.model.memo import Memo

# Each edit reads the history that the last one wrote, and need not parse it again.
_lately_kept: Memo["Paper"] = Memo(2_000_000)


class Paper(BaseModel):
    """Stored as JSON, which later releases must go on reading: add fields, each with a default."""

    model_config = ConfigDict(frozen=True, defer_build=True)
    FILE: ClassVar[str]

    @classmethod
    def of(cls, store: Store, name: str) -> Self:
        """One that is missing or damaged is blank, so it never keeps its list from opening."""
        data = store.read_paper(name, cls.FILE)
        if isinstance(known := _lately_kept.get(data), cls):
            return known
        with suppress(ValidationError):
            return cls.model_validate_json(data)
        return cls()

    def keep(self, store: Store, name: str) -> None:
        store.write_paper(name, self.FILE, data := self.model_dump_json().encode())
        _lately_kept.keep(data, self, len(data))

    def keep_if_possible(self, store: Store, name: str) -> None:
        """For work that is done, or can be, even in a folder that has no room for papers."""
        with suppress(MusterError):
            self.keep(store, name)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Record(Paper):
    FILE = "record.json"

    id: str = ""  # tells this list from any other that has had, or comes to have, its name
    earlier_names: tuple[str, ...] = ()
    deleted_as: str = ""  # its name before it went to the trash
    deleted_at: float = 0
    print_options: dict[str, str] = {}  # for a file that has nowhere to hold them
    as_saved: bool = False  # for a roster whose game is at hand
    versus: str = ""  # the name of the list that its odds are against
    versus_id: str = ""
    situations: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()  # on how it was imported, until the player has read them
    arrived_as: str = ""  # the version that a link brought, until the player keeps it
    arrived_by: str = ""  # the mark of that link's code
    arrived_for: str = ""  # the link that its cards have, which may be another list's here
