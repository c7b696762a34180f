"""This computer's address on the home network, and ways to hand it to a phone."""

import io
import os
import re
import sys
from ipaddress import IPv4Address, IPv4Network

from voicegame.base.errors import UserError

# The likeliest first.
_HOME_RANGES = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|virbr|veth|lxc|lxd|tun|tap|utun|wg|zt|ppp)"
    r"|virtual|vmnet|vbox|vpn|hyper-v|tunnel|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE)


def home_addresses() -> list[str]:
    """The likeliest first. It only lists the computer's adapters, and sends nothing."""
    import ifaddr

    found = [
        (bool(_VIRTUAL.search(name)), not _WIRELESS.search(name), rank, own.ip)
        for name, adapter in ((each.nice_name, each) for each in ifaddr.get_adapters())
        for own in adapter.ips
        for rank, network in enumerate(_HOME_RANGES)
        if isinstance(own.ip, str) and IPv4Address(own.ip) in network
    ]
    return [address for *_, address in sorted(found)]


def addresses_to_serve(given: str) -> list[str]:
    """The one given, or else all on home networks. Raises `UserError` if there is none."""
    if not given:
        if found := home_addresses():
            return found
        raise UserError("This computer is on no home network. Join the Wi-Fi, then ask again.")
    try:
        address = IPv4Address(given)
    except ValueError:
        address = IPv4Address(0)
    if address.is_unspecified or address.is_multicast or address.is_reserved:
        raise UserError(f"Phones need one address of this computer, like 192.168.1.5, not {given}.")
    return [given]


def code_rows(address: str) -> list[str]:
    """A QR code, with 1 for a dark square."""
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(address).matrix]


def code_for_terminal(address: str) -> str:
    import segno

    drawn = io.StringIO()
    segno.make_qr(address).terminal(drawn, compact=True)
    rows = drawn.getvalue().splitlines()
    # Its blocks are the light squares, so a light terminal would invert it. Windows' old console,
    # which is dark, would print the colours' codes.
    if sys.platform != "win32" or "WT_SESSION" in os.environ:
        rows = [f"\x1b[97;40m{row}\x1b[0m" for row in rows]
    return "\n".join(rows)
