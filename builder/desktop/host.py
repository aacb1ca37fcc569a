"""The desktop as a Host. Each part imports its library only when it is first used."""

from builder.app.host import Host
from builder.desktop import codes, pictures
from builder.desktop.sheet_printer import print_sheet

DESKTOP = Host(print_sheet, pictures, codes)
