"""Letting people in from Invite. The networks are 127.0.0.2 and .3, and the tunnel is nginx."""

import re
import socket

import pytest
import requests
from playwright.sync_api import expect

from e2e import services
from e2e.client import DROPPED, Client
from e2e.server import Server
from wideturn.web.way_back import PAGE_NAME

# Notes each call, and still makes it.
_OVERHEARD = """{
    window.calls = [];
    navigator.vibrate = () => calls.push("vibration");
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { calls.push("sound"); start.call(this, at); };
}"""


@pytest.fixture
def laptop(tmp_path):
    with Server(tmp_path) as server:
        yield server
    way_back = f"Your tables, for you alone: {(server.data_dir / PAGE_NAME).as_uri()}\n"
    output = server.output.removeprefix(way_back)
    assert (output, server.errors) == ("Wideturn has stopped. Every table is saved.\n", "")


def listens(ip, server):
    with socket.socket() as probe:
        return probe.connect_ex((ip, server.port)) == 0


def assert_cut(client):
    with pytest.raises(DROPPED):
        client.ask("here")


def start_table(owner, server):
    owner.page.goto(server.url)
    owner.button("Open a sample table").click()
    owner.page.get_by_role("button", name="Invite").click()
    return owner.dialog.get_by_label("Player link", exact=True)


def arrive(owner, server):
    owner.page.goto(server.own_link)
    owner.page.wait_for_function("() => localStorage.home")
    return owner


def test_the_owner_lets_the_network_in_and_shuts_it_out(laptop, person):
    owner = arrive(person(), laptop)
    link = start_table(owner, laptop)
    tv = person("tv").open(owner.dialog.get_by_label("Screen link", exact=True).input_value())
    code = tv.page.get_by_alt_text("QR code of the player link")
    expect(tv.page.get_by_text("Phones cannot join yet")).to_be_visible()
    expect(code).to_have_count(0)
    assert not listens("127.0.0.2", laptop)

    owner.dialog.get_by_label("Let this network in").check()
    near = f"http://127.0.0.2:{laptop.port}"
    expect(link).to_have_value(re.compile(f"^{near}/table/"))
    expect(code).to_be_visible()
    tv.page.close()
    guest = Client(link.input_value())

    visitor = person("phone")
    visitor.page.goto(near)
    expect(visitor.page.get_by_text("You are a guest on this computer.")).to_be_visible()
    expect(visitor.page.get_by_role("button")).to_have_count(0)
    visitor.page.get_by_role("link", name="How a wide turn works").click()
    expect(visitor.button("Print")).to_be_visible()
    expect(visitor.button("Play this")).to_have_count(0)

    owner.page.goto(f"{laptop.url}/lab")
    owner.button("Play this").click()
    owner.page.wait_for_url(re.compile("/table/"))
    owner.page.goto(laptop.url)
    with owner.page.expect_file_chooser() as chooser:
        owner.button("Open a map or file").click()
    scene = b'{"name": "An empty field"}'
    chooser.value.set_files({"name": "a.json", "mimeType": "application/json", "buffer": scene})
    owner.page.wait_for_url(re.compile("/table/"))
    link = start_table(owner, laptop)

    owner.dialog.get_by_label("This computer’s address").select_option(label="127.0.0.3 (Ethernet)")
    expect(link).to_have_value(re.compile("^http://127.0.0.3:"))
    assert_cut(guest)
    assert not listens("127.0.0.2", laptop)
    guest = Client(link.input_value())
    owner.dialog.get_by_label("Let this network in").uncheck()
    expect(link).to_have_value(re.compile(f"^{laptop.url}/"))
    assert_cut(guest)
    assert not listens("127.0.0.3", laptop)


def test_after_a_restart_and_at_a_new_address_she_gets_her_seat_back(laptop, person):
    owner = arrive(person(), laptop)
    link = start_table(owner, laptop)
    owner.dialog.get_by_label("Let this network in").check()
    expect(link).to_have_value(re.compile("^http://127.0.0.2:"))
    ana = person("phone")
    ana.page.clock.install()
    ana.join(link.input_value(), "Ana", "Wagon")
    expect(owner.dialog).to_contain_text("Ana online")
    owner.close_dialog()

    laptop.restart()
    expect(ana.page.get_by_text("Connection lost")).to_be_visible()
    ana.settle()
    ana.page.clock.run_for(5000)
    expect(ana.page.get_by_text("ask the GM to let you in again")).to_be_visible()
    owner.press("Let them in again")
    expect(ana.page.get_by_text("Connection lost")).to_have_count(0)
    expect(owner.button("Let them in again")).to_have_count(0)

    owner.page.get_by_role("button", name="Invite").click()
    owner.choose(
        "This computer’s address. If phones cannot connect, try another.", "127.0.0.3 (Ethernet)"
    )
    expect(link).to_have_value(re.compile("^http://127.0.0.3:"))
    ana.open(link.input_value()).press("I am Ana")
    expect(ana.page.get_by_role("heading", name="Waiting for the GM")).to_be_visible()
    owner.press("No", owner.dialog)
    ana.page.clock.run_for(2000)
    expect(ana.dialog).to_contain_text("The GM did not let you into that seat.")
    owner.close_dialog()
    ana.press("I am Ana")
    expect(owner.button("Let Ana in")).to_be_visible()
    ana.press("That is not me")
    expect(owner.button("Let Ana in")).to_have_count(0)
    ana.pause()
    ana.press("I am Ana")
    expect(ana.page.get_by_text("Your number is")).to_be_visible()
    ana.page.reload()
    number = re.search(r"\d+", ana.page.get_by_text("Your number is").inner_text())[0]
    expect(owner.page.get_by_text(f"Is it Ana whose screen shows {number}?")).to_be_visible()
    owner.press("Let Ana in")
    ana.page.clock.run_for(2000)
    expect(ana.page).to_have_title(re.compile("Your turn"))


def test_a_player_renews_her_seats_link_and_stays(server, person):
    gm = Client(server.new_table())
    first = gm.seat("Ana")
    ana, thief = person("phone").open(first), person().open(first)
    ana.press("Menu")
    ana.press("Move my seat")
    link = ana.dialog.get_by_label("Seat link")
    expect(link).to_have_value(first)
    ana.press("Renew this link")
    expect(link).not_to_have_value(first)
    expect(thief.page.get_by_text("This link does not open the table.")).to_be_visible()
    assert Client(link.input_value()).view["role"] == "player"
    ana.page.reload()
    ana.press("Menu")
    expect(ana.button("Move my seat")).to_be_visible()


def test_a_player_moves_her_seat_and_is_called_as_she_likes(server, person):
    gm = Client(server.new_table())
    invited = gm.ask("invite")["player"]
    old = person().join(invited, "Ana", "Wagon")
    old.switch("Menu", "I roll real dice")
    old.press("Menu")
    old.press("Move my seat")
    link = old.dialog.get_by_label("Seat link").input_value()
    old.open(gm.link).page.get_by_role("button", name="Invite").click()
    old.press("Move Ana to another device")
    expect(old.page.get_by_label("Seat link")).to_have_value(link)
    old.page.close()

    new = person("phone")
    new.context.add_init_script(_OVERHEARD)
    new.open(link).page.goto("about:blank")
    new.open(invited)
    expect(new.page).to_have_title(re.compile("Your turn"))
    new.press("Menu")
    expect(new.dialog.get_by_label("I roll real dice")).to_be_checked()
    gm.ask("here")
    (seat,) = gm.view["seats"]

    def calls_at_her_turn():
        new.page.evaluate("calls.length = 0")
        gm.do("assign", piece="wagon", seat=None)
        expect(new.page).not_to_have_title(re.compile("Your turn"))
        gm.do("assign", piece="wagon", seat=seat["id"])
        expect(new.page).to_have_title(re.compile("Your turn"))
        return set(new.page.evaluate("calls"))

    assert calls_at_her_turn() == {"vibration"}
    expect(new.page.locator("body")).to_have_class(re.compile("called"))
    new.dialog.get_by_label("Chime when it is my turn").check()
    new.dialog.get_by_label("Vibrate when it is my turn").uncheck()
    new.page.wait_for_function("() => calls.includes('sound')")
    expect(new.page.locator("body")).not_to_have_class(re.compile("called"))
    assert calls_at_her_turn() == {"sound"}


@pytest.mark.services
def test_a_game_through_a_tunnel(laptop, person, tmp_path):
    port = services.free_port()
    tunnel, trust = f"https://localhost:{port}", tmp_path / "certificate.pem"
    with services.nginx(tmp_path, port, [laptop]):
        assert requests.get(tunnel, verify=trust).status_code == 403
        owner = arrive(person(), laptop)
        link = start_table(owner, laptop)
        owner.dialog.get_by_text("Play over the internet").click()
        line = owner.dialog.get_by_label("Line that starts the tunnel")
        expect(line).to_have_value(f"cloudflared tunnel --url {laptop.url}")
        owner.dialog.get_by_label("The tunnel’s address").fill(f"{tunnel}/")
        owner.press("Use it")
        expect(link).to_have_value(re.compile(f"^{tunnel}/table/"))

        invited = link.input_value()
        ana = person("phone", ignore_https_errors=True).join(invited, "Ana", "Wagon")
        ana.drive("Keep It Going")
        owner.catches_up_with(ana)
        ana.page.close()
        assert requests.post(f"{tunnel}/tables", verify=trust).status_code == 403
        guest = Client(invited, sslopt={"ca_certs": str(trust)})

        owner.press("Stop")
        expect(link).to_have_value(re.compile(f"^{laptop.url}/"))
        assert_cut(guest)
        assert requests.get(tunnel, verify=trust).status_code == 403
    log = (tmp_path / "access.log").read_text()
    assert "transport=websocket" in log
    assert invited.partition("#")[2] not in log
