"""Where this server can be reached, and which requests it takes to be meant for it."""

import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Address:
    lan_url: str | None = None
    public_url: str | None = None

    @property
    def shared_url(self) -> str | None:
        """What to put in a link for others. None while only this computer can connect."""
        return self.public_url or self.lan_url

    def accepts_host(self, host: str) -> bool:
        """Names that are not ours are refused, so no web page can point its own name at us."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        ours = {"localhost", urlsplit(self.public_url or "").hostname}
        if self.lan_url:
            machine = socket.gethostname().lower()
            ours |= {machine, f"{machine}.local"}
        try:
            return name in ours or bool(ipaddress.ip_address(name))
        except ValueError:
            return False

    def accepts_origin(self, origin: str | None, host: str) -> bool:
        """Bots send no origin; a browser must be on one of our own pages."""
        return origin in (None, f"http://{host}") or origin == self.public_url


def public_origin(url: str) -> str:
    """The URL as browsers name it in their Origin header. Raises ValueError."""
    parts = urlsplit(url.strip().lower())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        raise ValueError(url)
    usual = parts.port == {"http": 80, "https": 443}[parts.scheme]
    return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual else parts.netloc}"


def lan_ip() -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Sends nothing: it only makes the system pick the interface that leads outward.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return f"{socket.gethostname().lower()}.local"
        return str(probe.getsockname()[0])
