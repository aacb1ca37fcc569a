"""Publishes a kept event's entries as a site, zipped for any web host."""

import datetime
from collections.abc import Sequence

from builder.app.batches import Batch
from builder.app.night.kept_events import KeptEvent
from builder.app.opener import Opener
from builder.app.print_job import PrintJob
from builder.app.publishing.publish import publish
from builder.app.publishing.site_folder import SiteFolder
from builder.exchange.zips import zipped

_SITE = ".site"  # it is kept, so that printed codes outlast a corrected entry


def site_zip(kept: KeptEvent, jobs: Sequence[PrintJob], opener: Opener, batch: Batch) -> bytes:
    """Empty if none could be published."""
    store = kept.store.folder_within(_SITE)
    if not publish(jobs, SiteFolder(store), opener, batch, alone=True).forces:
        return b""
    files = (path for path in sorted(store.folder.iterdir()) if path.is_file())
    return zipped({path.name: path.read_bytes() for path in files}, datetime.date.today())
