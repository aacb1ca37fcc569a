"""The addresses at which phones might reach this computer. No packet is sent to find them."""

import re
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

from builder.model.findings import refusal
from builder.model.words import series

# Adapters that lead to virtual machines, containers or a VPN, and not to the room's network.
_VIRTUAL = re.compile(
    r"^(br-|bridge1|u?tun|tap|wg|zt|lx[cd]br)"
    r"|docker|veth|virbr|vmnet|vbox|virtualbox|vmware|hyper-v|wsl|tailscale|wireguard|vpn",
    re.IGNORECASE,
)


class Address(NamedTuple):
    number: str
    adapter: str
    is_virtual: bool

    def __str__(self) -> str:
        return f"{self.number} ({self.adapter})"


def addresses(chosen: str | None = None) -> list[Address]:
    """The likeliest first, or the one that was chosen."""
    found = sorted(_usable(), key=lambda a: (a.is_virtual, not IPv4Address(a.number).is_private))
    if not found:
        hint = "Join a network, or leave out --lan."
        raise refusal("no-network", "muster", "This computer is on no network.", hint)
    if chosen and all(address.number != chosen for address in found):
        message = f"{chosen} is not an address of this computer."
        raise refusal("no-address", "muster", message, f"Use {series(map(str, found), 'or')}.")
    return sorted(found, key=lambda address: address.number != chosen)


def _usable() -> list[Address]:
    # Windows names an adapter by its make, and each of its addresses by its connection.
    return [
        Address(ip.ip, ip.nice_name, any(map(_VIRTUAL.search, (adapter.nice_name, ip.nice_name))))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        if not (IPv4Address(ip.ip).is_loopback or IPv4Address(ip.ip).is_link_local)
    ]
