"""The addresses at which the server is reached, and the links that are handed out."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from events.errors import Refusal
from events.text import quote_input

USUAL_PORT = 8765
LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_HOST = re.compile(r"[\w-]+(\.[\w-]+)*|\[[0-9a-f:]+\]")


class Public(NamedTuple):
    """The GM's own HTTPS proxy or tunnel."""

    host: str
    port: int = 443

    @property
    def origin(self) -> str:
        """Just as a browser sends it."""
        return f"https://{self.host}" + (f":{self.port}" if self.port != 443 else "")

    def seat_link(self, token: str) -> str:
        """Even the page needs a token here, and a browser does not send what follows a `#`."""
        return f"{self.origin}/players?seat={token}"

    def players_link(self, token: str) -> str:
        return f"{self.origin}/players?token={token}"


def public_address(url: str) -> Public:
    def refused(why: str) -> Refusal:
        example = "Give one such as https://fight.example.org."
        return Refusal(f"{quote_input(url)} can't be the public address, as {why}. {example}")

    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise refused("its host or its port can't be read") from None
    host = f"[{host}]" if ":" in host else host
    if parts.scheme != "https":
        raise refused("it does not begin with https://, which keeps the tokens from being read on the way")
    if not _HOST.fullmatch(host) or port == 0:
        raise refused("its host or its port can't be read")
    if parts.path.strip("/"):
        raise refused("it has a path, and Fightlog needs a host name or a port to itself")
    if parts.query or parts.fragment or "@" in parts.netloc:
        raise refused("it has more than a host and a port")
    return Public(host, port or 443)


def seat_link(host: str, token: str) -> str:
    """On this computer or in the room."""
    return f"http://{host}/players#seat={token}"


def room_addresses(addresses: Iterable[str]) -> list[str]:
    """The addresses that a phone in the room might reach: 192.168.x.x first, as home networks use those."""
    usable = [ip for ip in map(IPv4Address, addresses) if not (ip.is_loopback or ip.is_link_local)]
    ranked = sorted(usable, key=lambda ip: (not ip.is_private, ip.packed[0] != 192, ip.packed[0] == 172))
    return [str(ip) for ip in ranked]


def own_addresses() -> list[str]:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    if addresses := room_addresses(ip for ip in found if isinstance(ip, str)):
        return addresses
    raise Refusal(
        "This machine is on no network that the players could join. Connect it, or leave out --lan."
    )
