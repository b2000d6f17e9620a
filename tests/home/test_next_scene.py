from functools import partial
from itertools import combinations

import pytest
from msgspec.structs import replace

from tests.files.samples import picture
from tests.table.evening import Evening
from wideturn.files import next_scene
from wideturn.files.validate import show
from wideturn.library import samples
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.deeds import EndTurn
from wideturn.table.commands.messages import Again, Harm, Place
from wideturn.table.commands.party import Company


def move_on(night, scene, key=None, **company):
    to = next_scene.ComingScene(scene, {})
    night.table.change(key or night.gm.key, partial(to.move_to, night.table, Company(**company)))


@pytest.mark.parametrize("sample", samples.SAMPLES)
def test_a_player_keeps_her_wounded_piece_in_any_scene_and_one_undo_goes_back(site, sample):
    night = Evening(site.store, samples.harbour_ram())
    night.gm.edit("keelboat", name="Otter")
    ana = night.join("Ana", "keelboat")
    pilot = night["keelboat"].driver
    for id in ("keelboat", pilot):
        night.gm.do("harm", id=id, amount=9)
    before, scene = night.state, samples.SAMPLES[sample]()
    move_on(night, scene)

    board, ship = night.state.board, night["keelboat"]
    show(night.state)
    assert [night[id].hp for id in (ship.id, pilot)] == [
        before.board.things[id].hp for id in (ship.id, pilot)
    ]
    assert (night.state.roster, night.state.game.clock.round) == (before.roster, 1)
    assert ana.view["things"][pilot]["seat"] == ana.view["seat"]
    assert night.screen.view["setting"]["terrain"] == scene.terrain
    assert len([*board.every(Vehicle)]) == len(scene.vehicles) + 1
    assert [one.id for one in board.around(ship.rect) if one.id != ship.id] == []
    assert all(rider.rect.overlaps(ship.hull) for rider in board.aboard(ship))
    targets = [getattr(one.tactic, "target", None) for one in board.every(Vehicle)]
    goal = getattr(board.setting.objective, "pieces", ())
    assert all(id in night and id != ship.id for id in filter(None, [*targets, *goal]))
    assert night.gm.view["preparing"] == (sample == "blank")
    night.gm.do("end_turn")

    night.gm.do("undo")
    night.gm.do("undo")
    assert (night.state.game, night.state.roster) == (before.game, before.roster)


def test_a_rest_gives_back_hit_points_and_spells_and_leaves_everyone_aboard(site):
    night = Evening(site.store, samples.SAMPLES["stagecoach-robbery"]())
    night.gm.edit("ilka", hp=3, powers=[{"name": "Zap", "damage": "1", "uses": 2, "used": 2}])
    night.gm.do("harm", id="coach", amount=30)
    night.gm.edit("mara", powers=[{"name": "Song", "effect": {"name": "Courage"}}])
    night.gm.edit("ilka", effects=[{"name": "Courage"}, {"name": "Cloak"}])
    move_on(night, samples.blank(), rested=True)
    assert [one.name for one in night["ilka"].effects] == ["Cloak"]
    ilka, coach = night["ilka"], night["coach"]
    assert (ilka.hp, ilka.powers[0].uses_left, ilka.aboard) == (ilka.max_hp, 2, "coach")
    assert (coach.hp, coach.driver) == (coach.max_hp, "mara")


def test_the_gm_can_leave_the_ship_behind_and_bring_someone_else(site):
    night = Evening(site.store, samples.harbour_ram())
    night.join("Ana", "keelboat")
    aboard = {one.id for one in night.state.board.aboard(night["keelboat"])}
    captive = next(one.id for one in night.state.board.every(Creature) if one.npc)
    move_on(night, samples.blank(), leave=("keelboat",), bring=(captive,))
    things = night.state.board.things
    assert things.keys() == aboard | {captive}
    assert len({one.rect for one in things.values()}) == len(things)
    assert {one.aboard for one in things.values()} == {None}


def test_a_rider_brings_her_mount_and_a_ship_its_cargo(site):
    night = Evening(site.store, samples.harbour_ram())
    x, y, _, _ = night["keelboat"].hull
    barrel = night.gm.do("add", kind="barrel", x=x, y=y)["id"]
    horse, knight = (
        night.gm.do("add", kind=kind, x=90, y=90)["id"] for kind in ("horse", "knight")
    )
    move_on(night, samples.market_corner())
    show(night.state)
    assert (night[knight].mount, night[knight].x, night[horse].x < 90) == (
        horse,
        night[horse].x,
        True,
    )
    assert night[barrel].rect.overlaps(night[night[barrel].aboard].hull)
    move_on(night, samples.blank(), leave=(horse, "keelboat"))
    assert (night[knight].mount, barrel in night) == (None, False)


def test_those_on_foot_board_a_friendly_deck_where_there_is_no_ground(site):
    night = Evening(site.store, samples.blank())
    knight = night.gm.do("add", kind="knight", x=0, y=0)["id"]
    move_on(night, samples.sky_chase())
    assert night[knight].aboard == "airship"


def test_what_is_hidden_in_the_next_scene_stays_secret_and_only_the_gm_moves_on(site):
    night, scene = Evening(site.store, samples.market_corner()), samples.harbour_ram()
    ana = night.join("Ana", "wagon")
    lurker = Creature(id="porter", name="Lurker", x=0, y=0, hp=5, hidden=True, npc=True)
    with pytest.raises(Refusal, match="Only the GM"):
        move_on(night, scene, ana.key)
    move_on(night, replace(scene, creatures=(*scene.creatures, lurker)))
    assert "Lurker" in str(night.gm.view)
    assert "Lurker" not in str([ana.view, ana.patch, ana.exported_log])


def test_in_a_prepared_copy_the_party_takes_its_own_places_and_the_map_comes_along(site, home):
    gm = home.start()
    link = home.request("POST", f"/tables/{gm.table.id}/copy").json["link"]
    id, key = link.removeprefix("/table/").split("#")
    prepared = site.gm(id)
    prepared.drop(picture())
    prepared.do(Place("wagon", 40, 40))
    gm.do(Harm("wagon", 9))
    hp = gm.board.things["wagon"].hp

    def go(key):
        return site.post({"table": id, "key": key}, f"{gm.path}/next", headers=gm.headers())

    assert go(prepared.table.state.roster.player_key).status_code == 403
    assert go(key).status_code == 200
    wagon = gm.board.things["wagon"]
    assert (wagon.x, wagon.y, wagon.hp) == (40, 40, hp)
    assert len(gm.board.things) == len(prepared.board.things)
    assert gm.request("GET", f"pictures/{gm.board.setting.map.image}").status_code == 200
    assert go(key).status_code == 200


@pytest.mark.parametrize("kind", ["picture", "scene", "table"])
def test_the_next_scene_can_be_any_file(site, home, kind):
    gm, other = home.start(), home.start("street-chase")
    other.drop(picture())
    file = picture() if kind == "picture" else other.export(kind).data
    gm.do(Harm("wagon", 9))
    hp = gm.board.things["wagon"].hp
    reply = site.post(file, f"{gm.path}/files?next", headers=gm.headers())
    assert (reply.json["kind"], reply.json.get("guessed", False)) == ("scene", kind == "picture")
    assert (gm.board.things["wagon"].hp, "porter" in gm.board.things) == (hp, False)
    found = gm.request("GET", f"pictures/{gm.board.setting.map.image}").status_code
    assert found == (404 if kind == "scene" else 200)


def test_in_a_street_the_ship_is_out_of_the_way_and_its_passengers_ride_the_wagon(site):
    night, scene = Evening(site.store, samples.harbour_ram()), samples.street_chase()
    night.join("Ana", "keelboat")
    ship = night["keelboat"]
    passengers = [one.id for one in night.state.board.aboard(ship)]
    move_on(night, scene)
    assert all(night["keelboat"].x > one.rect.x for one in (*scene.objects, *scene.vehicles))
    assert {night[night[id].aboard].name for id in passengers} == {"Wagon"}


def crowded(board):
    people = [one for one in board.every(Creature) if not one.mount]
    return [(a.id, b.id) for a, b in combinations(people, 2) if a.rect.overlaps(b.rect)]


@pytest.mark.parametrize("sample", samples.SAMPLES)
def test_the_whole_party_comes_on_its_feet_and_each_to_a_square_of_her_own(site, sample):
    night = Evening(site.store, samples.caravan_ambush())
    night.join("Ana", "sir-odo")
    night.gm.edit("fenn", conditions=["prone"])
    night.gm.edit("rear", conditions=["prone"])
    move_on(night, samples.SAMPLES[sample]())
    party = [night[id] for id in ("brann", "ysolde", "fenn", "ilka", "sir-odo")]
    assert (night["fenn"].prone, night["rear"].conditions) == (False, ())
    assert crowded(night.state.board) == []
    assert all(bool(one.initiative) == (sample != "blank") for one in party)
    if vehicle := {"harbour-ram": "keelboat", "sky-chase": "airship"}.get(sample):
        assert {one.aboard for one in party} == {vehicle}
    if sample == "harbour-ram":
        under = {night.state.board.setting.terrain_at(night[id].hull) for id in ("lead", "rear")}
        assert not under & {"water", "shallows"}


def test_a_vehicle_that_the_gm_brings_along_has_its_driver(site):
    night = Evening(site.store, samples.street_chase())
    move_on(night, samples.blank(), bring=("red",))
    assert night["red"].driver == "red-driver"


def test_each_takes_her_twins_place_whoever_rides_or_walks(site):
    night = Evening(site.store, samples.street_chase())
    horse = night.gm.do("add", kind="horse", x=60, y=60)["id"]
    night.gm.do("place", id="fenn", x=60, y=60)
    copy = Evening(site.store, night.state.board.scene())
    copy.gm.edit("fenn", mount=None)
    for id, x, y in (("fenn", 18, 26), ("ilka", 70, 70), ("sir-odo", 60, 60)):
        copy.gm.do("place", id=id, x=x, y=y)
    move_on(night, copy.state.board.scene())
    for id in ("fenn", "ilka", "sir-odo", horse):
        own, twin = night[id], copy[id]
        assert (own.rect, own.aboard, own.mount) == (twin.rect, twin.aboard, twin.mount)
    assert (night["sir-odo"].mount, night["fenn"].aboard) == (horse, "wagon")


def test_a_copy_of_a_finished_table_can_start_again(site, home):
    gm = home.start()
    start = gm.table.state.game
    gm.do(EndTurn())
    gm.do(Place("wagon", -5, 5))
    link = home.request("POST", f"/tables/{gm.table.id}/copy").json["link"]
    copy = site.gm(link.removeprefix("/table/").split("#")[0])
    assert copy.table.state.game.clock.is_over
    copy.do(Again())
    assert copy.table.state.game == start


@pytest.mark.parametrize("typed", [False, True])
def test_an_automatic_name_follows_the_scene_and_a_typed_one_stays(site, typed):
    night, names = Evening(site.store, samples.blank()), []

    def start_against(foe):
        night.gm.do("add", kind=foe, x=30, y=30)
        night.gm.do("start")
        names.append(night.state.roster.name)

    night.gm.do("add", kind="knight", x=0, y=0)
    start_against("goblin")
    if typed:
        night.gm.do("rename", name="Thursdays")
    move_on(night, samples.blank())
    start_against("ogre")
    move_on(night, samples.harbour_ram())
    later = ["Thursdays"] * 2 if typed else ["Knight against Ogre", "Harbour ram"]
    assert [*names, night.state.roster.name] == ["Knight against Goblin", *later]


def test_the_tactics_go_on_playing_by_themselves_but_not_for_the_heroes(site):
    night = Evening(site.store, samples.harbour_ram())
    night.gm.do("self_play", on=True, everyone=True)
    move_on(night, samples.blank())
    assert (night.state.roster.self_play, night.state.roster.everyone) == (True, False)
    assert night.state.game.clock.preparing


def test_a_scene_that_opens_started_waits_for_the_gm_to_look(site):
    night = Evening(site.store, samples.harbour_ram())
    night.gm.do("self_play", on=True)
    move_on(night, samples.harbour_ram())
    assert (night.state.roster.self_play, night.state.game.clock.preparing) == (False, False)


def test_a_table_that_has_been_played_waits_for_start_and_a_new_driver_is_told_of(site):
    night, played = (Evening(site.store, samples.SAMPLES["stagecoach-robbery"]()) for _ in "ab")
    played.gm.do("end_turn")
    played.gm.do("place", id="mara", x=played["coach"].x, y=played["coach"].y + 12)
    to = next_scene.of_table(played.table)
    night.table.change(night.gm.key, partial(to.move_to, night.table, Company()))
    assert night.gm.view["preparing"]
    assert not any(one.initiative for one in night.state.board.every(Creature))
    driver = night[night["coach"].driver]
    assert any(line.startswith(f"{driver.title} now drives") for line in night.gm.told)
