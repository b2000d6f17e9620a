import json
import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.files.conftest import Site
from tests.files.samples import picture
from tests.home.conftest import Place
from wideturn.cli import main
from wideturn.home import home as homes
from wideturn.home import tables
from wideturn.library.school import LESSONS
from wideturn.storage import database
from wideturn.storage.homes import OWNER
from wideturn.table.commands.messages import FollowTactic, Harm, Rename, RenewLinks, SelfPlay

DAY = 24 * 3600
FORMAT_1 = Path(__file__).parents[1] / "storage/fixtures/format-1.sqlite3"


@pytest.fixture
def wait(monkeypatch):
    def wait(seconds):
        then = time.time() + seconds
        monkeypatch.setattr(time, "time", lambda: then)

    return wait


def test_a_place_lists_only_its_own_tables_and_only_its_key_opens_it(site, home):
    gm, other = home.start(), Place(site)
    roster = gm.table.state.roster
    assert other.take_in({gm.table.id: roster.player_key, "0": "x", "\0": "é"}) == []
    assert (home.names(), other.names()) == (["Market corner"], [])
    for method, path in (("POST", "/copy"), ("POST", "/restore"), ("DELETE", "")):
        assert other.request(method, f"/tables/{gm.table.id}{path}").status_code == 404
    for key in (roster.gm_key, home.key[:-1], OWNER, "x"):
        assert Place(site, key).request("GET", "/tables").status_code == 403
    owner = Place(site, site.store.homes.key(OWNER))
    assert [one.request("GET").json["owner"] for one in (owner, home)] == [True, False]
    for what in ("scene", "log", "table"):
        assert home.key.encode() not in gm.export(what).data


@pytest.mark.parametrize("public_url", [None, "https://games.example.org"])
def test_on_her_own_computer_the_owner_gets_what_any_browser_started(site, home, public_url):
    site.client.application.extensions["wideturn"].address.public_url = public_url
    assert "data-played-here" not in site.client.get("/").text
    home.start()
    home.keep({"type": "creature", "name": "Yeti", "hp": 40})
    owner, stranger = Place(site, site.store.homes.key(OWNER)), Place(site)
    own = int(not public_url)
    assert [one.request("GET").json["tables"] for one in (owner, home, stranger)] == [own, 1, 0]
    page = site.client.get("/").text
    assert (len(owner.shelf), "data-played-here" in page, owner.key in page) == (own, own, False)
    for kit in owner.shelf:
        owner.request("DELETE", f"/shelf/{kit['id']}")
    assert owner.request("GET").json["shelf"] == 0


def test_the_last_played_comes_first_and_a_new_name_is_no_play(home, wait):
    first, second = home.start(), home.start("harbour-ram")
    wait(DAY)
    first.do(Harm("wagon", 3))
    wait(DAY)
    second.do(Rename("Docks"))
    listed = home.tables()
    assert [(one["name"], one["round"]) for one in listed] == [("Market corner", 1), ("Docks", 1)]
    assert listed[0]["played"] == int(time.time()) - DAY
    assert "wagon" in [thing["id"] for thing in listed[0]["picture"]["things"]]


def test_a_finished_game_is_listed_with_the_rounds_that_it_took(home):
    gm = home.start()
    gm.do(SelfPlay(on=True, everyone=True))
    while not gm.table.state.game.clock.is_over:
        gm.do(FollowTactic())
    clock = gm.table.state.game.clock
    assert [one["round"] for one in home.tables()] == [clock.score.ending.rounds] != [clock.round]


def test_a_school_table_is_not_listed(site, home):
    lesson = next(iter(LESSONS))
    link = site.client.post("/school", data={"lesson": lesson}).location
    assert home.take_in(dict([link.removeprefix("/table/").split("#")])) == []


def test_a_copy_has_the_board_and_the_map_and_links_of_its_own(site, home):
    gm = home.start()
    gm.drop(picture())
    link = home.request("POST", f"/tables/{gm.table.id}/copy").json["link"]
    copy = site.gm(link.removeprefix("/table/").split("#")[0])
    assert copy.board == gm.board
    assert copy.request("GET", f"pictures/{copy.board.setting.map.image}-small").status_code == 200
    assert not copy.table.state.roster.viewers.keys() & gm.table.state.roster.viewers.keys()
    assert sorted(home.names()) == ["Market corner", "Market corner (copy)"]


def test_a_deleted_table_comes_back_whole_for_30_days_and_then_is_gone(site, home, wait):
    gm = home.start()
    gm.drop(picture())
    id, code, image = gm.table.id, gm.table.state.roster.code, gm.board.setting.map.image
    assert site.client.delete(gm.path, headers=gm.headers()).status_code == 200
    assert (home.names(), home.names("deleted=true")) == ([], ["Market corner"])
    for what in ("export/scene", f"pictures/{image}"):
        assert gm.request("GET", what).status_code == 404
    assert site.client.post("/tv", data={"code": code}).status_code == 404

    wait(29 * DAY)
    homes.sweep(site.store)
    assert home.request("POST", f"/tables/{id}/restore").status_code == 200
    assert gm.request("GET", f"pictures/{image}").status_code == 200
    assert gm.do(Harm("wagon", 3)).revision == 2

    home.request("DELETE", f"/tables/{id}")
    wait(30 * DAY + 2)
    assert home.request("POST", f"/tables/{id}/restore").status_code == 404
    assert home.names("deleted=true") == []
    homes.sweep(site.store)
    assert (site.store.count(), site.store.size(id), site.store.homes.count()) == (0, 0, 1)


def test_a_table_goes_at_once_if_she_says_so_or_if_no_place_lists_it(site, home):
    home.request("DELETE", f"/tables/{home.start().table.id}?for_good")
    unlisted = site.open({"name": "By a program"})
    site.client.delete(unlisted.path, headers=unlisted.headers())
    assert site.store.count() == 0


def test_a_renewed_gm_link_takes_the_table_from_every_other_place(site, home):
    gm, thief = home.start(), Place(site)
    id = gm.table.id
    assert thief.take_in({id: gm.table.state.roster.gm_key}) == [id]
    home.take_in({id: gm.do(RenewLinks(gm=True)).key})
    assert thief.tables() == [{"id": id, "fault": "link"}]
    assert thief.request("POST", f"/tables/{id}/copy").status_code == 403
    thief.request("DELETE", f"/tables/{id}?for_good")
    assert (thief.names(), home.names()) == ([], ["Market corner"])


def test_her_own_link_can_be_renewed_and_two_places_can_be_joined(site, home):
    home.start()
    home.keep({"type": "creature", "name": "Yeti", "hp": 40})
    renewed, other = Place(site, home.request("POST", "/renew").json["key"]), Place(site)
    assert other.request("POST", "/merge", {"key": home.key}).status_code == 403
    assert other.request("POST", "/merge", {"key": renewed.key}).status_code == 200
    assert (other.names(), other.shelf) == (["Market corner"], renewed.shelf)


def test_limits_refuse_and_a_long_list_comes_in_parts(site, home, monkeypatch):
    last = [home.start("blank") for _ in range(7)][-1]
    assert [len(home.tables(query)) for query in ("", "skip=6")] == [6, 1]
    monkeypatch.setattr(tables, "MAX_TABLES", 7)
    assert "at most 7" in home.request("POST", f"/tables/{last.table.id}/copy").json["message"]
    assert site.store.count() == 7
    many = {f"{n:x}": "key" for n in range(51)}
    assert home.request("POST", "/tables", {"keys": many}).status_code == 400


def test_a_data_folder_of_format_1_shows_up_in_the_owners_place(tmp_path):
    expected = json.loads(FORMAT_1.with_suffix(".expected").read_text())
    shutil.copy(FORMAT_1, tmp_path / "tables.db")
    with closing((site := Site(tmp_path)).store):
        [table] = Place(site, site.store.homes.key(OWNER)).tables()
        assert (table["id"], table["key"]) == (expected["table"], expected["keys"]["gm"])
        assert "played" not in table
        assert Place(site).take_in({table["id"]: table["key"]}) == [table["id"]]


def test_the_command_prints_every_link_and_a_backup_has_the_same(tmp_path):
    expected = json.loads(FORMAT_1.with_suffix(".expected").read_text())
    shutil.copy(FORMAT_1, tmp_path / database.FILE_NAME)

    def run(*arguments, folder=tmp_path):
        return CliRunner().invoke(main, [*arguments, "--data-dir", str(folder)]).output

    with closing(database.claim(tmp_path)):
        assert "Stop any server" in run("tables")
    printed = run("tables")
    assert f"http://127.0.0.1:8000/table/{expected['table']}#{expected['keys']['gm']}" in printed
    run("backup", str(tmp_path / "copy"))
    assert run("tables", folder=tmp_path / "copy") == printed
    assert "no tables" in run("tables", folder=tmp_path / "nothing")


def test_each_copy_has_a_name_of_its_own(home):
    first = home.start().table.id
    links = [home.request("POST", f"/tables/{first}/copy").json["link"] for _ in range(2)]
    home.request("POST", f"/tables/{links[0].removeprefix('/table/').split('#')[0]}/copy")
    endings = sorted(name.removeprefix("Market corner") for name in home.names())
    assert endings == ["", " (copy 2)", " (copy 3)", " (copy)"]
