"""This computer's addresses on the networks that it is on."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Interface

from msgspec import Struct

from wideturn.web import address

_VIRTUAL = re.compile(
    r"^(br-|bridge\d|docker|lxc|lxd|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|^(cscotun|gpd|ipsec|ppp)|\b(tap|tun|warp)\b|tunnel|wintun|virtual|vpn|wan miniport"
    r"|anyconnect|fortinet|hamachi|hyper-v|mullvad|nordlynx|tailscale|vmware|wireguard|zerotier",
    re.IGNORECASE,
)


class Network(Struct, frozen=True):
    ip: str
    name: str
    """Of its adapter."""


def found() -> list[Network]:
    import ifaddr  # Loading it runs a program, which need not slow every start.

    adapters = [
        (adapter.nice_name, IPv4Interface((one.ip, one.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if one.is_IPv4
    ]
    return likeliest_first(adapters, address.lan_ip())


def likeliest() -> str:
    return next((one.ip for one in found()), None) or address.lan_ip()


def likeliest_first(adapters: Iterable[tuple[str, IPv4Interface]], outward: str) -> list[Network]:
    """To be the one that phones in the room are on. With a VPN, that is not the outward one."""

    def doubts(adapter: tuple[str, IPv4Interface]) -> tuple[bool, ...]:
        name, at = adapter
        virtual = bool(_VIRTUAL.search(name)) or at.network.prefixlen > 30
        return virtual, not at.ip.is_private, str(at.ip) != outward

    ranked = sorted(adapters, key=doubts)
    return [Network(str(at.ip), name) for name, at in ranked if _reachable(at.ip)]


def _reachable(ip: IPv4Address) -> bool:
    return not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
