"""Where this server can be reached, and which requests it takes to be meant for it."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

_PASTED = re.compile(r"https://([a-z0-9.-]+(?::\d{1,5})?)/?(?!\S)")


@dataclass
class Address:
    lan_url: str | None = None
    public_url: str | None = None
    port: int = 0
    network_ip: str | None = None
    tunnel_url: str | None = None
    """This and `network_ip` are set from Invite, and the first two by options."""

    @property
    def network_flag(self) -> str | None:
        return "--public-url" if self.public_url else "--lan" if self.lan_url else None

    @property
    def by_invitation(self) -> bool:
        """Whether this is someone's own computer, shared from Invite."""
        return bool(self.network_ip or self.tunnel_url)

    @property
    def near_url(self) -> str | None:
        """For a device in the same room, on which a tunnel's long name is hard to type."""
        network_url = self.network_ip and f"http://{self.network_ip}:{self.port}"
        return self.public_url or self.lan_url or network_url or self.tunnel_url

    @property
    def shared_url(self) -> str | None:
        """What to put in a link for others. None while only this computer can connect."""
        return self.tunnel_url or self.near_url

    def is_tunnel(self, host: str) -> bool:
        return f"https://{host.lower().removesuffix(':443')}" == self.tunnel_url

    def accepts_host(self, host: str) -> bool:
        """Names that are not ours are refused, so no web page can point its own name at us."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        ours = {"localhost", urlsplit(self.public_url or "").hostname}
        if self.lan_url or self.network_ip:
            machine = socket.gethostname().lower()
            ours |= {machine, f"{machine}.local"}
        try:
            return name in ours or self.is_tunnel(host) or bool(ipaddress.ip_address(name))
        except ValueError:
            return False

    def accepts_origin(self, origin: str | None, host: str) -> bool:
        """Bots send no origin; a browser must be on one of our own pages."""
        if origin in (None, self.public_url, self.tunnel_url):
            return True
        return origin == f"http://{host}" and not self.is_tunnel(host)


def public_origin(url: str) -> str:
    """The URL as browsers name it in their Origin header. Raises ValueError."""
    parts = urlsplit(url.strip().lower())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        raise ValueError(url)
    usual = parts.port == {"http": 80, "https": 443}[parts.scheme]
    return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual else parts.netloc}"


def tunnel_origin(pasted: str) -> str:
    """From its name, its URL or the line that holds it. Keys would cross plain HTTP in the open."""
    text = pasted.strip().lower()
    found = _PASTED.search(text) if "://" in text else _PASTED.fullmatch(f"https://{text}")
    if not found or not ("://" in text or "." in text):
        raise ValueError(pasted)
    return public_origin(f"https://{found[1]}")


def lan_ip() -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Sends nothing: it only makes the system pick the interface that leads outward.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return f"{socket.gethostname().lower()}.local"
        return str(probe.getsockname()[0])
