"""Several processes on PostgreSQL and Redis, and nginx in front: `make test-services`."""

import http.client
import io
import select
import signal
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psycopg
import pytest
import requests
from PIL import Image

from e2e import services
from e2e.client import DROPPED, Client, Refused, on_server
from e2e.server import Server, wideturn
from tests.storage.later_format import pretend_a_later_format
from tests.storage.test_format_2 import MOMENTS, check_history, old_database
from wideturn.storage import upgrade
from wideturn.storage.database import connect, postgres_url
from wideturn.storage.homes import OWNER
from wideturn.storage.store import Store
from wideturn.storage.upgrade import FORMATS

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def postgres():
    with services.postgres() as service:
        yield service


@pytest.fixture
def redis(tmp_path):
    with services.redis(tmp_path) as service:
        yield service


@pytest.fixture
def start(tmp_path, postgres):
    """Starts two processes at the same moment, on an empty database."""
    with ExitStack() as stack:

        def start(*options, redis=None):
            options += ("--database-url", postgres.new_database())
            options += ("--redis-url", f"redis://127.0.0.1:{redis.port}") if redis else ()
            both = [Server(tmp_path / name, *options) for name in "ab"]
            with ThreadPoolExecutor() as pool:
                return list(pool.map(stack.enter_context, both))

        yield start
    assert "Traceback" not in "".join(path.read_text() for path in tmp_path.glob("?/stderr"))


def apart(one, other):
    """The GM on one process, and the wagon's player on the other."""
    gm = Client(one.new_table())
    return gm, Client(on_server(gm.seat("Ann", "wagon"), other))


def take_turns(*people, rounds=3):
    for actor in people * rounds:
        revision = actor.play()["revision"]
        for one in people:
            one.reach(revision)
    assert all(one.agrees_with_server() for one in people)


def bearer(client):
    return {"Authorization": f"Bearer {client.key}"}


class Proxy:
    def __init__(self, folder):
        self.folder, self.port = folder, services.free_port()
        self.url = f"https://localhost:{self.port}"

    def run(self, servers, websockets=True):
        return services.nginx(self.folder, self.port, servers, websockets)

    def dial(self, sender):
        plain = socket.create_connection(("127.0.0.1", self.port), 30, (sender, 0))
        trust = ssl.create_default_context(cafile=self.folder / "certificate.pem")
        return trust.wrap_socket(plain, server_hostname="localhost")

    def request(self, sender, method, path, body=None, headers=()):
        connection = http.client.HTTPConnection("localhost", self.port)
        connection.sock = self.dial(sender)
        connection.request(method, path, body, dict(headers))
        return connection.getresponse()

    def sender_for(self, server):
        """A loopback address that nginx sends to that process."""
        return next(
            sender
            for sender in (f"127.0.0.{n}" for n in range(1, 60))
            if self.request(sender, "GET", "/healthz").headers["X-Process"] == server.url[7:]
        )

    def client(self, link, sender):
        return Client(on_server(link, self), socket=self.dial(sender))


@pytest.fixture
def proxy(tmp_path):
    return Proxy(tmp_path)


def test_two_players_on_two_processes_play_on_when_one_is_killed(start, redis, proxy):
    first, second = start("--public-url", proxy.url, redis=redis)
    with proxy.run([first, second]):
        here, there = proxy.sender_for(first), proxy.sender_for(second)
        gm = Client(first.new_table())
        guest = on_server(gm.ask("invite")["player"], first)
        keys = [Client(guest).do("sit", name=name)["key"] for name in ("Ann", "Bo")]
        ann, bo = (
            proxy.client(f"{guest.partition('#')[0]}#{key}", sender)
            for key, sender in zip(keys, (here, there), strict=True)
        )
        ann.do("take", piece="wagon")
        ann.play()
        ann.ask("plan", {"steps": ["straight"]})
        bo.until(lambda: bo.all_of("plan"))
        assert bo.all_of("plan")[0]["steps"] == ["straight"]

        picture = io.BytesIO()
        Image.effect_noise((1400, 1400), 90).save(picture, "PNG")
        path = f"/api/tables/{gm.table}"
        assert (
            proxy.request(here, "POST", f"{path}/files", picture.getvalue(), bearer(gm)).status
            == 200
        )
        bo.until(lambda: bo.view["setting"]["map"])

        move = ann.next_play() | {"revision": bo.view["revision"]}
        ann.post("command", move)
        first.stop(signal.SIGKILL)
        ann = proxy.client(ann.link, here)
        assert ann.ask("command", move)["revision"] == move["revision"] + 1
        ann.reach(move["revision"] + 1)
        bo.reach(ann.play()["revision"])
        assert ann.agrees_with_server()
        assert bo.view["things"] == ann.view["things"]
        image = bo.view["setting"]["map"]["image"]
        assert proxy.request(here, "GET", f"{path}/pictures/{image}").read(4) == b"RIFF"


def test_of_two_who_act_at_once_on_two_processes_one_is_refused(start, redis):
    pair = apart(*start(redis=redis))
    for _ in range(20):
        asked = [one.post("command", one.next_play()) for one in pair]
        replies = [one.answer_to(number) for one, number in zip(pair, asked, strict=True)]
        assert sum(reply["ok"] for reply in replies) == 1
        for one in pair:
            one.reach(max(reply.get("revision", 0) for reply in replies))
    assert all(one.agrees_with_server() for one in pair)


@pytest.mark.parametrize("linked", [True, False], ids=["with Redis", "with no notice at all"])
def test_what_one_process_hides_or_takes_back_is_gone_on_the_other_at_once(start, redis, linked):
    first, second = start(redis=redis if linked else None)
    gm, player = apart(first, second)
    second_gm = Client(on_server(gm.link, second))
    gm.do("edit", id="baker", fields={"hidden": True})
    assert "baker" not in player.ask("replay", {"revision": 0})["frame"]["things"]

    gm.do("assign", piece="wagon", seat=None)
    assert player.ask("hand", {"vehicle": "wagon", "action": "turn"})["code"] == "forbidden"

    code = gm.view["code"]
    gm.do("renew_links")
    assert second_gm.ask("invite")["code"] == gm.view["code"] != code
    gm.do("unseat", seat=player.view["seat"])
    second_gm.ask("point", {"x": 1, "y": 1})
    assert player.ask("view")["code"] == "link"
    assert player.heard[-1] == ("shut_out", None)
    assert not player.all_of("point")

    assert requests.delete(f"{first.url}/api/tables/{gm.table}", headers=bearer(gm)).ok
    second_gm.until(lambda: second_gm.all_of("shut_out"))
    assert second_gm.ask("view")["code"] == "gone"
    with pytest.raises(Refused, match="gone"):
        Client(second_gm.link)


def test_play_goes_on_while_redis_is_away_and_plans_return_with_it(start, redis):
    gm, player = apart(*start(redis=redis))
    redis.stop()
    take_turns(gm, player, rounds=1)
    redis.start()

    def a_ping_arrives():
        gm.ask("point", {"x": 1, "y": 1})
        player.ask("here")
        return player.all_of("point")

    services.eventually(a_ping_arrives)


def test_while_the_database_is_away_commands_are_refused(start, redis, postgres):
    first, second = start(redis=redis)
    gm, player = apart(first, second)
    postgres.stop()
    try:
        assert player.ask("command", player.next_play())["code"] == "not_saved"
        assert requests.get(f"{first.url}/healthz").status_code == 503
        # Dropped and not refused, so that a browser keeps its key and tries again.
        with pytest.raises(DROPPED):
            Client(player.link)
    finally:
        postgres.start()
    take_turns(player, gm)


def test_a_locked_row_stops_only_its_own_table_and_gets_a_refusal(tmp_path, postgres):
    url = postgres.new_database()
    with Server(tmp_path, "--database-url", url) as server, psycopg.connect(url) as other:
        held, free = Client(server.new_table()), Client(server.new_table())
        other.execute("SELECT FROM tables WHERE id = %s FOR UPDATE", [held.table])
        asked = held.post("command", held.next_play())
        services.eventually(
            lambda: other.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount
        )
        free.play()
        assert requests.get(f"{server.url}/healthz").ok
        assert not select.select([held.socket], [], [], 0)[0]
        assert held.answer_to(asked)["code"] == "not_saved"
        other.rollback()
        assert held.play()["revision"] == 1
    assert server.errors == ""


def test_while_the_database_is_frozen_commands_are_refused(tmp_path, postgres):
    with Server(tmp_path, "--database-url", postgres.new_database()) as server:
        gm = Client(server.new_table())
        gm.play()
        with postgres.frozen():
            asked = gm.post("command", gm.next_play())
            assert requests.get(f"{server.url}/healthz", timeout=20).status_code == 503
            assert gm.answer_to(asked)["code"] == "not_saved"
        assert gm.play()["revision"] == 2
        assert requests.get(f"{server.url}/healthz").ok
    assert server.errors == ""


def test_a_database_that_turns_read_only_is_unhealthy_and_starts_no_server(tmp_path, postgres):
    url = postgres.new_database()
    with Server(tmp_path, "--database-url", url) as server:
        with psycopg.connect(url, autocommit=True) as admin:
            name = admin.info.dbname
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
            admin.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        assert requests.get(f"{server.url}/healthz").status_code == 503
    assert "read-only" in wideturn("--no-browser", "--port", 0, "--database-url", url).stderr


def test_an_address_typed_without_https_is_redirected(tmp_path, server):
    plain = services.free_port()
    with services.nginx(tmp_path, services.free_port(), [server], plain_port=plain):
        reply = requests.get(f"http://127.0.0.1:{plain}/tv", allow_redirects=False)
    assert (reply.status_code, reply.headers["Location"]) == (301, "https://localhost/tv")


def test_postgres_is_copied_before_a_migration_and_a_newer_one_refused(
    postgres, monkeypatch, tmp_path
):
    url = postgres.new_database()
    store = Store(postgres_url(url))
    store.create("1", "CODE", b"state")
    store.close()
    copy = f"wideturn_format_{FORMATS[-1]}"
    pretend_a_later_format(monkeypatch, tmp_path, "UPDATE tables SET code = 'NEW'")
    Store(postgres_url(url)).close()
    with psycopg.connect(url) as database:
        both = f"SELECT old.code, new.code FROM {copy}.tables old, tables new"
        assert database.execute(both).fetchall() == [("CODE", "NEW")]
    assert "newer Wideturn" in wideturn("--no-browser", "--port", 0, "--database-url", url).stderr


def test_tables_of_format_1_open_whole_in_postgres(postgres, tmp_path):
    url = postgres.new_database()
    with closing(connect(postgres_url(url)).connect()) as connection, connection.begin():
        upgrade.migrate(connection, "1")
    with old_database(tmp_path) as old, psycopg.connect(url) as database:
        for name in ("tables", "snapshots", "entries"):
            with database.cursor().copy(f"COPY {name} FROM STDIN") as copy:
                for row in old.execute(f"SELECT * FROM {name}"):
                    copy.write_row(row)
    with closing(Store(postgres_url(url))) as store:
        for id, moments in MOMENTS.items():
            check_history(store, id, moments)
        assert {one.table for one in store.homes.listings(OWNER)} >= MOMENTS.keys()


def test_a_place_is_the_same_through_every_process(start):
    first, second = start()
    printed = wideturn("--database-url", first.options[-1], "tables").stdout
    owner = {"Authorization": f"Bearer {printed.partition('#')[2].strip()}"}
    gm = Client(first.new_table())

    def call(server, method, path, body=None):
        return requests.request(method, f"{server.url}/api/home{path}", json=body, headers=owner)

    assert call(second, "POST", "/tables", {"keys": {gm.table: gm.key}}).json()["listed"]
    assert call(first, "POST", "/shelf", {"figures": gm.view["things"]["wagon"]}).ok
    [kit] = call(second, "GET", "/shelf").json()["shelf"]
    assert call(first, "DELETE", f"/shelf/{kit['id']}").ok
    [off] = call(second, "GET", "/shelf").json()["taken_off"]
    assert call(first, "POST", f"/shelf/{off['id']}/restore").json() == kit
    assert call(second, "DELETE", f"/tables/{gm.table}").ok
    assert requests.get(f"{first.url}/api/tables/{gm.table}", headers=bearer(gm)).status_code == 404
    assert call(second, "POST", f"/tables/{gm.table}/restore").ok
    Client(gm.link).do("harm", id="wagon", amount=1)
    assert call(first, "GET", "/tables").json()["tables"][0]["key"] == gm.key


@pytest.mark.parametrize("websockets", [True, False], ids=["websockets", "long polling only"])
def test_browsers_play_through_nginx_with_tls(tmp_path, proxy, person, websockets):
    with Server(tmp_path, "--public-url", proxy.url) as server, proxy.run([server], websockets):
        gm = person(ignore_https_errors=True)
        gm.page.goto(proxy.url)
        gm.button("Open a sample table").click()
        gm.page.wait_for_url("**/table/*")
        gm.open(gm.page.url)
        link = gm.links()[0]
        assert link.startswith(f"{proxy.url}/table/")
        player = person("phone", ignore_https_errors=True).join(link, "Ann", "Wagon")
        before = gm.pieces()
        player.drive("Keep It Going")
        gm.catches_up_with(player)
        gm.settle()
        assert gm.pieces() == player.pieces() != before
        keys = [url.partition("#")[2] for url in (link, gm.page.url)]
        for one in (gm, player):
            one.page.close()
        log = tmp_path / "access.log"
        services.eventually(lambda: ('" 101 ' in log.read_text()) == websockets)
    assert not any(key in log.read_text() for key in keys)
    assert server.errors == ""
