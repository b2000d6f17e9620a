"""Sharing a computer from Invite: who may, whom it lets in, and what visitors can do."""

import errno
import socket
from ipaddress import IPv4Interface
from weakref import WeakSet

import pytest

from tests.files.conftest import Site
from wideturn.rules.model.fields import Refusal
from wideturn.storage.homes import OWNER
from wideturn.table.commands.messages import Message, Sit
from wideturn.web import networks
from wideturn.web.address import tunnel_origin
from wideturn.web.invite import WhoseSeat, invitation, seat_link
from wideturn.web.networks import Network, likeliest_first

TUNNEL = "https://wagon-wheel.tunnel.example"
NAME = TUNNEL.removeprefix("https://")
WIFI, CABLE = "127.0.0.2", "127.0.0.3"


class Listener:
    def __init__(self):
        self.connections, self.closed = WeakSet(), False

    def close(self):
        self.closed = True


class Laptop(Site):
    def __init__(self, folder):
        super().__init__(folder)
        self.sharing = self.client.application.extensions["wideturn"].sharing
        self.address, self.listeners = self.sharing.address, {}
        self.address.port = 8000
        self.sharing.listen = lambda ip: self.listeners.setdefault(ip, Listener())
        self.key = self.store.homes.key(OWNER)
        link = self.client.post("/tables").location
        self.referee = self.gm(link.removeprefix("/table/").partition("#")[0])

    def share(self, door, address, key=None):
        headers = bearer(self.key if key is None else key)
        return self.client.put(f"/api/sharing/{door}", json={"address": address}, headers=headers)

    def status(self, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return self.client.get("/healthz", headers=headers).status_code

    def invitation(self):
        roster = self.referee.table.state.roster
        return invitation(self.referee.table, roster.admit(roster.gm_key), self.address, "own")


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    monkeypatch.setattr(networks, "found", lambda: [Network(WIFI, "Wi-Fi"), Network(CABLE, "eth0")])
    site = Laptop(tmp_path)
    yield site
    site.store.close()


def test_only_the_owners_key_shares_the_computer(laptop):
    other = laptop.client.post("/api/home").json["key"]
    for key in ("", other, laptop.referee.table.state.roster.gm_key):
        assert laptop.client.get("/api/sharing", headers=bearer(key)).status_code == 403
        assert laptop.share("network", WIFI, key).status_code == 403
        assert laptop.share("tunnel", TUNNEL, key).status_code == 403
    assert not laptop.listeners
    assert laptop.invitation().loopback_only


def test_links_follow_the_way_in_and_a_tv_takes_the_near_one(laptop):
    assert laptop.share("network", WIFI).json["network"] == WIFI
    assert laptop.invitation().player.startswith(f"http://{WIFI}:8000/table/")
    assert laptop.share("tunnel", TUNNEL).json["tunnel"] == TUNNEL
    links = laptop.invitation()
    assert links.player.startswith(TUNNEL)
    assert links.screen.startswith(TUNNEL)
    assert links.tv == f"http://{WIFI}:8000/tv"
    laptop.share("network", None)
    laptop.share("tunnel", None)
    assert laptop.invitation().player.startswith("own/table/")
    assert laptop.listeners[WIFI].closed


def test_an_address_that_fails_leaves_the_old_one_open(laptop):
    def busy(_):
        raise OSError(errno.EADDRINUSE, "Address already in use")

    laptop.share("network", WIFI)
    for ip in ("0.0.0.0", "", "localhost"):
        assert "no such address" in laptop.share("network", ip).json["message"]
    laptop.sharing.listen = busy
    assert f"{CABLE}:8000: Address already in use" in laptop.share("network", CABLE).json["message"]
    assert (laptop.address.network_ip, laptop.listeners[WIFI].closed) == (WIFI, False)
    laptop.share("network", None)
    assert laptop.listeners[WIFI].closed


def test_whoever_closes_her_own_way_in_still_gets_the_answer(laptop):
    laptop.share("network", WIFI)
    (asker, her_end), (other, his_end) = socket.socketpair(), socket.socketpair()
    with asker, her_end, other, his_end:
        laptop.listeners[WIFI].connections |= {asker, other}
        laptop.sharing.set_network(None, asker)
        asker.sendall(b"done")
        assert (her_end.recv(9), asker.recv(9), his_end.recv(9)) == (b"done", b"", b"")


def test_just_the_pasted_tunnel_is_accepted(laptop):
    assert laptop.status(Host=NAME) == laptop.status(Origin=TUNNEL) == 403
    laptop.share("tunnel", TUNNEL)
    assert laptop.status(Host=NAME, Origin=TUNNEL) == laptop.status(Host=f"{NAME}:443") == 200
    assert laptop.status(Host="127.0.0.1:8000", Origin=TUNNEL, X_Forwarded_For="127.0.0.9") == 200
    for host in ("other.tunnel.example", f"a.{NAME}", f"{NAME}:8443"):
        assert laptop.status(Host=host) == 403
    for origin in ("https://other.tunnel.example", f"http://{NAME}", "null"):
        assert laptop.status(Host=NAME, Origin=origin) == 403
    laptop.share("tunnel", None)
    assert laptop.status(Host=NAME) == 403
    assert laptop.status(Host="localhost", X_Forwarded_For="127.0.0.9") == 403


def test_only_a_tunnel_on_this_computer_says_who_the_sender_is(laptop):
    def guess(peer, forwarded):
        where = {"environ_base": {"REMOTE_ADDR": peer}, "headers": {"X-Forwarded-For": forwarded}}
        return laptop.client.post("/tv", data={"code": "WRONG"}, **where).status_code

    laptop.share("tunnel", TUNNEL)
    assert [guess("127.0.0.1", f"127.0.1.{n}, 127.0.0.9") for n in range(6)] == [404] * 5 + [429]
    assert guess("127.0.0.1", "127.0.0.8") == 404
    assert [guess("127.0.0.7", f"127.0.2.{n}") for n in range(6)] == [404] * 5 + [429]


@pytest.mark.parametrize(("door", "address"), [("network", WIFI), ("tunnel", TUNNEL)])
def test_visitors_use_links_and_the_lab_and_only_the_owner_adds(laptop, door, address):
    client, gm = laptop.client, laptop.referee
    scene, archive = gm.export("scene").data, gm.export("table").data
    earlier = client.post("/api/home").json["key"]
    keys = {"keys": {gm.table.id: gm.table.state.roster.gm_key}}
    for key in (earlier, laptop.key):
        client.post("/api/home/tables", json=keys, headers=bearer(key))

    def attempts(key):
        signed = {"Wideturn-Owner": key}
        at_table = {"headers": gm.headers() | signed}
        return [
            client.post("/tables", data={"owner": key}),
            client.post("/school", data={"owner": key, "lesson": "swerving"}),
            client.post("/lab/table", data={"owner": key}),
            client.post("/api/home", headers=signed),
            client.post(f"/api/home/tables/{gm.table.id}/copy", headers=bearer(key or earlier)),
            laptop.post(scene, headers=signed, content_type="application/x-www-form-urlencoded"),
            *(laptop.post(file, f"{gm.path}/files", **at_table) for file in (scene, archive)),
            laptop.post(scene, f"{gm.path}/files?next", **at_table),
        ]

    laptop.share(door, address)
    before = (laptop.store.count(), gm.table.state.revision)
    for reply in (*attempts(""), *attempts(earlier)):
        assert reply.status_code == 403
        assert "only its owner" in reply.text
    assert (laptop.store.count(), gm.table.state.revision) == before
    for path in ("/lab", "/api/lab", "/tv", f"/table/{gm.table.id}", gm.path):
        assert client.get(path, headers=gm.headers("player_key")).status_code == 200
    assert "You are a guest" in client.get("/").text
    for reply in attempts(laptop.key):
        assert reply.status_code in (200, 201, 303)
        assert laptop.key not in (reply.location or "")

    laptop.share(door, None)
    assert "You are a guest" not in client.get("/").text
    assert client.post("/tables").status_code == 303


@pytest.mark.parametrize(("field", "flag"), [("lan_url", "--lan"), ("public_url", "--public-url")])
def test_a_server_that_an_option_opened_stays_open_to_all(laptop, field, flag):
    setattr(laptop.address, field, "http://127.0.0.2:8000")
    assert flag in laptop.share("network", WIFI).json["message"]
    assert laptop.client.post("/tables").status_code == 303
    assert laptop.status(X_Forwarded_For="127.0.0.9") == 200
    assert (laptop.share("tunnel", TUNNEL).status_code == 200) is (flag == "--lan")


@pytest.mark.parametrize(
    "pasted",
    [
        f" {TUNNEL.upper()}:443/\n",
        NAME,
        f"INF |  {TUNNEL}   |",
        f"Forwarding  {TUNNEL} -> http://localhost:8000",
    ],
)
def test_a_tunnels_address_is_found_in_what_she_pastes(pasted):
    assert tunnel_origin(pasted) == TUNNEL


@pytest.mark.parametrize(
    "pasted",
    [
        *("", "ngrok", "ngrok http 127.0.0.1:8000", f"http://{NAME}", f"{TUNNEL}/table/1#key"),
        *(f"{TUNNEL}:99999", f"https://me@{NAME}", "https://*.tunnel.example", f"{TUNNEL}?a"),
    ],
)
def test_anything_else_is_refused_with_an_example(laptop, pasted):
    assert "looks like https://" in laptop.share("tunnel", pasted).json["message"]
    assert laptop.address.tunnel_url is None


def test_the_rooms_network_comes_before_a_vpn_or_a_container():
    def ranked(outward):
        adapters = {
            "lo": "127.0.0.1/8",
            "docker0": "172.17.0.1/16",
            "corp": "10.8.0.2/32",
            "en5": "169.254.3.3/16",
            "eth0": "10.0.0.5/24",
            "wlan0": "192.168.1.20/24",
        }
        pairs = [(name, IPv4Interface(at)) for name, at in adapters.items()]
        return [one.name for one in likeliest_first(pairs, outward)]

    assert ranked("192.168.1.20") == ["wlan0", "eth0", "docker0", "corp"]
    assert ranked("10.8.0.2") == ["eth0", "wlan0", "corp", "docker0"]


def test_a_seats_link_is_for_its_player_and_the_gm(laptop):
    table = laptop.referee.table
    for name in ("Ann", "Bo"):
        message = Message(f"seating-{name}", table.state.revision, Sit(name=name))
        table.submit(table.state.roster.player_key, message)
    roster = table.state.roster
    ann, bo = roster.seats

    def ask(key):
        return seat_link(table, roster.admit(key), WhoseSeat(ann.id), laptop.address, "own").link

    laptop.share("tunnel", TUNNEL)
    assert ask(ann.key) == ask(roster.gm_key) == f"{TUNNEL}/table/{table.id}#{ann.key}"
    for key in (bo.key, roster.player_key, roster.screen_key):
        with pytest.raises(Refusal, match="Only its player and the GM"):
            ask(key)


@pytest.mark.parametrize(
    "vpn",
    [
        *("Mullvad Tunnel", "Wintun Userspace Tunnel", "Wintun Adapter", "NordLynx", "ppp0"),
        *("Private Internet Access TAP Adapter", "CloudflareWARP Interface Tunnel", "utun4"),
    ],
)
@pytest.mark.parametrize("wifi", ["Intel(R) Wi-Fi 6 AX201 160MHz", "Fortune USB WLAN", "en0"])
def test_a_vpn_with_the_default_route_comes_after_the_wifi(vpn, wifi):
    adapters = [(vpn, IPv4Interface("10.8.0.2/24")), (wifi, IPv4Interface("192.168.1.20/24"))]
    assert [one.name for one in likeliest_first(adapters, "10.8.0.2")] == [wifi, vpn]
