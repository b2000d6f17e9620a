"""The command, and what every request passes through."""

import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import requests
import segno
import websocket

from e2e.client import Client, Refused, on_server, open_socket
from e2e.server import ROOT, Server, wideturn


def one_line(result):
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    return line


def test_it_listens_on_loopback_alone_and_answers_for_its_health(server):
    assert requests.get(f"{server.url}/healthz").json() == {"status": "ok"}
    assert "OPEN GAME LICENSE" in requests.get(f"{server.url}/licence").text
    with pytest.raises(OSError, match=r"refused|timed out"):
        socket.create_connection(("127.0.0.2", server.port), timeout=2)


def test_lan_prints_its_address_with_a_qr_code(tmp_path, capsys):
    with Server(tmp_path, "--lan") as server:
        url = f"http://127.0.0.2:{server.port}"
        assert requests.get(url).ok
        assert Client(server.new_table()).ask("invite")["player"].startswith(url)
    segno.make(url).terminal(compact=True, border=2)
    assert f"On the local network: {url}\n{capsys.readouterr().out}" in server.output


def test_lan_prints_its_address_where_the_code_cannot_be(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    with Server(tmp_path, "--lan") as server:
        assert requests.get(server.url).ok
    assert f"On the local network: http://127.0.0.2:{server.port}\n" in server.output
    assert server.errors == ""


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_evening_ends_cleanly_and_logs_nothing(tmp_path, how):
    with Server(tmp_path, loaded=False) as server:
        gm = Client(server.new_table())
        polite, sudden, staying = (Client(gm.seat(name)) for name in "ABC")
        gm.play()
        polite.close()
        sudden.socket.shutdown()
        gm.until(lambda: len(gm.all_of("gone")) == 5)
        requests.get(f"{server.url}/socket.io/?EIO=4&transport=polling&sid=before-a-restart")
        with socket.create_connection(("127.0.0.1", server.port)) as raw:
            raw.sendall(f"GET /{gm.key} nonsense here\r\n\r\n".encode())
            assert b"400" in raw.recv(100)
        server.stop(how)
        assert staying.view
    assert server.process.returncode == 0
    assert (server.output, server.errors) == ("Wideturn has stopped. Every table is saved.\n", "")


def test_a_port_in_use_gets_one_line(server, tmp_path):
    result = wideturn("--no-browser", "--port", server.port, "--data-dir", tmp_path)
    assert f"Port {server.port} is in use" in one_line(result)


def test_a_second_server_on_one_folder_is_refused(server):
    gm = Client(server.new_table())
    result = wideturn("--no-browser", "--port", 0, "--data-dir", server.data_dir)
    assert "Another Wideturn is running" in one_line(result)
    assert gm.play()["revision"] == 1


@pytest.mark.parametrize(
    ("variable", "value", "advice"),
    [
        ("WIDETURN_PUBLIC_URL", "https://example.org/games", "with no path"),
        ("WIDETURN_DATABASE_URL", "sqlite:///tables", "looks like postgresql://"),
        ("WIDETURN_REDIS_URL", "redis://127.0.0.1", "need --database-url too"),
    ],
)
def test_a_bad_setting_in_the_environment_gets_one_line(tmp_path, variable, value, advice):
    result = wideturn("--no-browser", "--port", 0, "--data-dir", tmp_path, **{variable: value})
    assert advice in one_line(result)


def test_a_backup_of_a_running_server_is_served_as_it_was(server, tmp_path):
    gm = Client(server.new_table())
    gm.seat("Ann", "wagon")
    gm.play()
    copy = Server(tmp_path)
    assert wideturn("backup", copy.data_dir, "--data-dir", server.data_dir).returncode == 0
    before = gm.view
    gm.play()
    again = wideturn("--data-dir", server.data_dir, "backup", copy.data_dir)
    assert "holds tables already" in one_line(again)
    with copy:
        restored = Client(on_server(gm.link, copy))
        assert restored.view == before
        restored.play()


def test_a_backup_of_nothing_is_an_error(tmp_path):
    assert "no tables" in one_line(wideturn("backup", tmp_path / "to", "--data-dir", tmp_path))
    assert list(tmp_path.iterdir()) == []


def test_a_database_that_has_lost_its_contents_is_neither_served_nor_copied(tmp_path):
    file = tmp_path / "wideturn.sqlite3"
    for left, *command in ((b"", "--no-browser", "--port", 0), (b"S", "backup", tmp_path / "copy")):
        file.write_bytes(left)
        assert "is empty" in one_line(wideturn("--data-dir", tmp_path, *command))
        assert file.read_bytes() == left


def test_a_newer_database_is_refused_untouched(tmp_path):
    file = tmp_path / "wideturn.sqlite3"
    with closing(sqlite3.connect(file)) as newer:
        newer.executescript("CREATE TABLE alembic_version AS SELECT '9000' AS version_num")
    before = file.read_bytes()
    result = wideturn("--no-browser", "--port", 0, "--data-dir", tmp_path)
    assert "newer Wideturn" in one_line(result)
    assert file.read_bytes() == before


@pytest.mark.parametrize("path", ["/", "/table/0", "/tv", "/lab", "/nowhere", "/api/rules"])
def test_every_page_has_a_strict_policy(server, path):
    headers = requests.get(server.url + path).headers
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy
    assert headers["Referrer-Policy"] == "same-origin"


def handshake(server, **headers):
    return requests.get(f"{server.url}/socket.io/?EIO=4&transport=polling", headers=headers)


@pytest.mark.parametrize(
    "headers", [{"Host": "evil.example"}, {"Origin": "http://evil.example"}, {"Origin": "null"}]
)
def test_other_sites_and_names_are_refused(server, headers):
    assert requests.post(f"{server.url}/tables", headers=headers).status_code == 403
    assert handshake(server, **headers).status_code == 403
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        open_socket(server.url, host=headers.get("Host"), header=_without_host(headers))


def _without_host(headers):
    return {name: value for name, value in headers.items() if name != "Host"}


def guess(server, code, sender):
    headers = {"X-Forwarded-For": sender}
    reply = requests.post(
        f"{server.url}/tv", {"code": code}, headers=headers, allow_redirects=False
    )
    return reply.status_code


def test_behind_a_proxy_the_public_name_and_the_real_sender_count(tmp_path):
    with Server(tmp_path, "--public-url", "https://Games.example:443/") as server:
        assert handshake(server, Host="games.example", Origin="https://games.example").ok
        assert not handshake(server, Host="games.example", Origin="https://evil.example").ok
        assert not handshake(server, Host="evil.example").ok
        invitation = Client(server.new_table()).ask("invite")
        assert invitation["player"].startswith("https://games.example/table/")
        assert [guess(server, "WRONG", "127.0.0.9") for _ in range(6)] == [404] * 5 + [429]
        assert guess(server, invitation["code"], "127.0.0.8, 127.0.0.9") == 429
        assert {guess(server, invitation["code"], "127.0.0.8") for _ in range(9)} == {303}


def test_a_public_server_cannot_be_filled_up(tmp_path):
    limits = ("--max-tables", "2", "--max-connections-per-address", "3", "--max-table-mb", "1")
    with Server(tmp_path, *limits) as server:
        # With no proxy in front, a sender does not get to say who it is.
        assert guess(server, "WRONG", "127.0.0.9") == 403

        gm, other = Client(server.new_table()), Client(server.new_table())
        assert "full, with 2 tables" in requests.post(f"{server.url}/tables").text

        third = Client(gm.link)
        with pytest.raises(websocket.WebSocketBadStatusException):
            Client(gm.link)
        third.close()
        gm.until(lambda: gm.all_of("gone"))
        assert Client(gm.link).view

        for round in range(100):
            ground = [{"x": x, "y": round, "kind": "mud"} for x in range(1000)]
            if not (reply := gm.attempt("configure", fields={"ground": ground}))["ok"]:
                break
        assert "filled its 1 MB" in reply["message"]
        assert gm.agrees_with_server()
        other.play()
    assert server.errors == ""


def test_a_crowd_with_one_link_cannot_keep_the_gm_out(server):
    gm = Client(server.new_table())
    link = gm.ask("invite")["player"]
    guests = [Client(link) for _ in range(50)]
    with pytest.raises(Refused, match="limit"):
        Client(link)
    seated = [guest.attempt("sit", name=str(n))["ok"] for n, guest in enumerate(guests[:21])]
    assert seated == [True] * 20 + [False]
    Client(gm.link).play()


def test_a_browser_keeps_names_as_text_and_keys_out_of_requests(server, person):
    hostile = "<script>fail()</script>"
    gm = Client(server.new_table())
    gm.do("rename", name=f"</title>{hostile}")
    gm.do("edit", id="wagon", fields={"name": hostile, "note": hostile})
    gm.seat(hostile, "wagon")
    viewer, asked = person(newcomer=True), []
    viewer.page.on("request", lambda request: asked.append(request))
    viewer.page.on("websocket", lambda request: asked.append(request))
    viewer.open(gm.link)
    assert f"{hostile} joins the table, and plays {hostile}." in viewer.log.inner_text()
    assert viewer.piece(hostile).count() == 1
    assert hostile in viewer.page.title()
    assert viewer.page.locator("script:not([src])").count() == 0
    seen = [request.url + getattr(request, "headers", {}).get("referer", "") for request in asked]
    assert any("socket.io" in text for text in seen)
    assert not any(gm.key in text for text in seen)
    log = requests.get(
        f"{server.url}/api/tables/{gm.table}/export/log",
        headers={"Authorization": f"Bearer {gm.key}"},
    )
    assert "script" in log.text
    assert "<script>" not in log.text


def test_the_documented_bot_takes_a_seat_and_drives(server):
    gm = Client(server.new_table())
    bot = [sys.executable, ROOT / "docs/examples/bot.py", gm.ask("invite")["player"], "wagon", "3"]
    subprocess.run(bot, check=True, timeout=30)
    view = gm.ask("view")["view"]
    assert (view["round"], view["seats"][0]["name"]) == (4, "Bot")
