"""Attacks, leaps and the fight for the reins, as people at a table meet them."""

import pytest

DRIVER = "W's driver"
BOW = {"name": "Longbow", "bonus": 6, "damage": "1d8+1", "range": 100}
SWORD = {"name": "Sword", "bonus": 6, "damage": "1d8+3"}
TEAM = {"propulsion": ["pulled"], "team_length": 1, "team": [{"hp": 6}]}
AHEAD = "a .\n. .\nW W\nW W"


@pytest.fixture
def street(table):
    """Ana's archer has the turn, 20 ft from a foe's cart. Ben's fighter comes next."""
    archer = {"initiative": 20, "side": "Party", "attacks": [SWORD, BOW]}
    cart = {"hardness": 5, "initiative": 5, "side": "Foes", **TEAM}
    night = table("a . . . W W\nb . . . W W\n. . . . W W", a=archer, b={"initiative": 9}, W=cart)
    night.ana, night.ben = night.join("Ana", "a"), night.join("Ben", "b")
    return night


@pytest.fixture
def chase(table):
    """Ana's fighter has the turn, on a wagon that runs beside a foe's."""
    fighter = {"aboard": "V", "initiative": 20, "side": "Party", "acrobatics": 3, "cmb": 5}
    night = table(
        "V V . . W W\nV V . . W W\nV V . . W W",
        V={"speed": 30, "initiative": 2},
        W={"speed": 30, "initiative": 1, "side": "Foes"},
        creatures=[{"id": "f", "x": 1, "y": 1, "hp": 50, **fighter}],
    )
    night.ana = night.join("Ana", "f")
    return night


def test_an_arrow_takes_nothing_off_a_wagon_and_only_the_gm_sees_why(street):
    street.dice.extend([19, 8])
    street.ana.do("attack", id="a", target="W", attack=BOW)
    assert (street["W"].hp, street.turn) == (100, "a")
    assert "Hardness" in str(street.gm.patch["lines"])
    assert "Hardness" not in str(street.ana.patch)
    assert street.ana.prompt["prospects"]["a"]["left"]["standard"] is False


def test_a_swarm_hurts_with_no_roll_to_hit(table):
    swarm = {"name": "Swarm", "bonus": 0, "damage": "1d6", "automatic": True}
    night = table("a b", a={"initiative": 9, "attacks": [swarm]}, b={"ac": 99, "hp": 20})
    night.dice.append(4)
    [offer] = night.gm.ask("target", id="a", target="b")["attacks"]
    night.gm.send(offer["command"])
    assert (night["b"].hp, "dc" in offer) == (16, False)
    assert "hits b, with no roll." in str(night.screen.patch["lines"])


def test_an_offer_is_the_command_that_drops_a_horse(street):
    found = street.ana.ask("target", id="a", target="W")
    offers = {offer["label"]: offer for offer in found["attacks"]}
    assert (found["feet"], found["attack"]) == (20, 1)
    assert list(offers) == [DRIVER, "Horse", "Hull", "Wheels"]
    assert not {"dc", "against", "chance"} & offers["Horse"].keys()
    assert street.gm.ask("target", id="a", target="W")["attacks"][1]["chance"] == 0.8
    street.dice.extend([15, 8])
    street.ana.send(offers["Horse"]["command"])
    assert street.screen.view["things"]["W"]["pullers"][0]["down"]


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Reins", ["W’s reins take 6 damage.", "W’s reins are broken."]),
        ("Harness", ["W’s harness takes 6 damage.", "W’s harness is broken."]),
    ],
)
def test_a_part_is_one_thing_or_many_in_the_log(street, name, told):
    street.gm.edit("W", parts={"device": {"name": name, "max_hp": 10}})
    street.gm.do("harm", id="W", amount=6, kind="exact", part="device")
    assert street.gm.told[-2:] == told


def test_ranges_are_to_the_foes_in_sight(street):
    assert street.ana.ask("ranges", id="a")["foes"] == [{"id": "W", "feet": 20}]
    street.gm.edit("W", hidden=True)
    assert street.ana.ask("ranges", id="a") == {"foes": []}


@pytest.mark.parametrize(
    ("event", "fields"),
    [("target", {"target": "W"}), ("ranges", {}), ("measure", {"x": 1, "y": 1})],
)
def test_only_her_own_pieces_answer_a_players_queries(street, event, fields):
    for person in (street.ben, street.guest, street.screen):
        with pytest.raises(Exception, match="not yours"):
            person.ask(event, id="a", **fields)


def test_a_player_attacks_with_her_own_piece_on_her_own_turn(street):
    shot = {"target": "W", "attack": BOW}
    assert "not yours" in street.ben.refusal("attack", id="a", **shot)
    assert "not yours" in street.guest.refusal("attack", id="a", **shot)
    assert "not your turn" in street.ben.refusal("attack", id="b", **shot)
    assert "only watches" in street.screen.refusal("attack", id="a", **shot)
    assert "not yours" in street.ana.refusal("harm", id="W", amount=9, kind="fire")
    street.gm.do("attack", id="b", **shot)
    assert street.turn == "a"
    street.gm.do("configure", fields={"options": {"in_combat": False}})
    street.ben.do("attack", id="b", **shot)


@pytest.mark.parametrize(("total", "lost"), [(10, 0), (30, 7)])
def test_a_typed_total_and_damage_take_no_dice(street, total, lost):
    street.ana.do("choose_dice", real=True)
    typed = {"bonus": 0, "damage": "7", "range": 100}
    street.ana.do("attack", id="a", target=DRIVER, attack=typed, total=total)
    assert (street[DRIVER].hp, street.state.question) == (50 - lost, None)


def test_real_dice_are_asked_for_the_hit_its_confirmation_and_its_damage(street):
    street.ana.do("choose_dice", real=True)
    street.ana.do("attack", id="a", target=DRIVER, attack=BOW)
    for dice, total in (("1d20", 20), ("1d20", 18), ("2d8", 9)):
        street.restart()
        assert (street.ana.prompt["dice"], street.ana.prompt["dc"]) == (dice, None)
        street.ana.answer(total)
    assert street[DRIVER].hp == 39


def test_the_dice_of_the_gms_weapon_are_her_secret(street):
    street.gm.do("choose_dice", real=True)
    street.gm.do("attack", id=DRIVER, target="a", attack=BOW | {"damage": "3d12"})
    assert (street.ana.prompt["bonus"], street.ana.prompt["dc"]) == (None, 10)
    street.gm.answer(15)
    assert street.ana.prompt == {"kind": "wait", "seats": []}
    street.gm.answer(20)
    assert not any(word in str(street.ana.view["lines"]) for word in ("3d12", "Longbow"))


@pytest.mark.parametrize(
    ("command", "fields", "cause"),
    [
        ("attack", {"target": "W", "attack": BOW | {"damage": "2d"}}, "looks like 1d8+3"),
        ("attack", {"target": "W", "attack": SWORD}, "out of reach"),
        ("attack", {"target": "W", "attack": BOW | {"range": 1}}, "out of range"),
        ("attack", {"target": "W", "attack": BOW, "part": "propulsion"}, "no sails"),
        ("attack", {"target": "W", "attack": BOW, "part": "puller", "puller": 3}, "no such puller"),
        ("attack", {"target": "b", "attack": BOW, "part": "wheels"}, "no wheels"),
        ("attack", {"target": "W", "attack": BOW, "part": "roof"}, "is not one of"),
        ("attack", {"target": "a", "attack": BOW}, "herself"),
        ("attack", {"target": "gone-1", "attack": BOW}, "nothing with the id"),
        ("cut_loose", {"vehicle": "W"}, "out of reach"),
        ("cut_loose", {"vehicle": "b"}, "no vehicle"),
        ("seize", {}, "must be aboard"),
        ("break_hold", {}, "Nobody has hold"),
        ("stand_up", {}, "standing already"),
    ],
)
def test_a_bad_deed_names_its_cause_and_changes_nothing(street, command, fields, cause):
    assert cause in street.ana.refusal(command, id="a", **fields)


def test_an_attack_is_overruled_back_and_forth_and_each_call_is_undone(street):
    games = [street.state.game]
    street.ana.do("attack", id="a", target=DRIVER, attack=BOW)
    assert (street[DRIVER].hp, street.gm.view["history"]["check"]) == (48, True)
    assert "Only the GM" in street.ana.refusal("overrule", success=False)
    for success, hp in ((False, 50), (True, 48), (False, 50), (True, 48)):
        games.append(street.state.game)
        street.restart()
        street.gm.do("overrule", success=success)
        assert (street[DRIVER].hp, street.state.game.clock.spent_by("a").attacks) == (hp, 1)
        assert len([line for line in street.ana.log if line.startswith("a ")]) == 1
    for game in reversed(games):
        street.gm.do("undo")
        assert street.state.game == game


@pytest.mark.parametrize(("kind", "lost"), [("exact", 20), ("melee", 15), ("ranged", 5)])
def test_the_gm_types_damage_by_kind(street, kind, lost):
    street.gm.do("harm", id="W", amount=20, kind=kind)
    assert street["W"].hp == 100 - lost
    assert street.screen.patch["cues"][0]["amount"] == (10 if kind == "ranged" else 20)


@pytest.mark.parametrize(
    ("attacks", "played", "offered"),
    [([BOW, SWORD], True, True), ([BOW], True, False), ([SWORD], False, False)],
)
def test_an_attack_of_opportunity_is_for_a_player_with_a_melee_attack(
    table, attacks, played, offered
):
    night = table(AHEAD, W={"speed": 10}, a={"attacks": attacks, "conditions": ["prone"]})
    ana = night.join("Ana", "a" if played else None)
    night.gm.drive("keep_going", hold_course=True)
    night.gm.answer({})
    assert (ana.prompt["kind"] == "choice") is offered
    if offered:
        assert ana.prompt["seats"] == [ana.viewer.seat.id]
        night.dice.extend([19, 8])
        ana.answer(next(value for value, label in ana.prompt["options"] if label == "The driver"))
        assert night[DRIVER].hp == 39


def test_a_driver_keeps_it_going_and_then_shoots(table):
    driver = {"attacks": [BOW], "side": "Party"}
    night = table("W W . a", W={"speed": 10, "initiative": 9, "driver": driver}, a={"side": "Foes"})
    ana = night.join("Ana", "W")
    ana.drive("keep_going")
    ana.answer({})
    assert (ana.prompt["kind"], ana.prompt["parked"]) == ("walk", True)
    assert ana.prompt["prospects"][DRIVER]["left"]["standard"]
    ana.do("attack", id=DRIVER, target="a", attack=BOW)
    assert night["a"].hp == 48


def test_a_leap_is_measured_with_its_dc_its_chance_and_its_fall(chase):
    leap = chase.ana.ask("measure", id="f", x=4, y=1)["leap"]
    assert (leap["label"], leap["dc"], leap["chance"]) == ("Leap aboard W", 10, 0.7)
    assert leap["fall"] == "1d6"
    assert leap["command"] == {"type": "walk", "id": "f", "x": 4, "y": 1}


@pytest.mark.parametrize(("skill", "warned"), [(3, True), (30, False)])
def test_only_a_leap_that_can_miss_risks_a_swim(chase, monkeypatch, skill, warned):
    monkeypatch.setattr("wideturn.rules.turn.leaps._is_deep", lambda *_: True)
    chase.gm.edit("f", acrobatics=skill)
    leap = chase.ana.ask("measure", id="f", x=4, y=1)["leap"]
    assert ("risks a swim" in leap.get("effect", "")) is warned


def test_a_missed_leap_is_overruled_and_undone(chase):
    before = chase.state.game
    chase.dice.append(1)
    chase.ana.do("walk", id="f", x=4, y=1)
    assert (chase["f"].aboard, chase["f"].prone) == (None, True)
    chase.gm.do("overrule", success=True)
    assert (chase["f"].aboard, chase["f"].prone, chase["f"].hp) == ("W", False, 50)
    chase.gm.do("rewind")
    assert chase.state.game == before


def test_a_boat_has_a_helm_to_seize(chase):
    ana = chase.ana
    ana.send(ana.ask("target", id="f", target="W")["others"][0]["command"])
    chase.gm.edit("W", travels="water")
    assert [offer["label"] for offer in ana.prompt["prospects"]["f"]["offers"]] == [
        "Seize the helm"
    ]


def test_a_fighter_leaps_across_seizes_the_reins_and_drives_on(chase):
    ana = chase.ana
    ana.send(ana.ask("target", id="f", target="W")["others"][0]["command"])
    for label in ("Seize the reins", "Pin the driver, and take the reins"):
        (offer,) = ana.prompt["prospects"]["f"]["offers"]
        assert (offer["label"], "dc" in offer) == (label, False)
        ana.send(offer["command"] | {"driving": 12})
        ana.refusal("seize", id="f")
        chase.gm.do("end_turn")
        while not ana.prompt["seats"]:
            chase.gm.do("end_turn")
    assert ana.view["things"]["W"]["seat"] == ana.viewer.seat.id
    assert (chase["W"].driver, ana.prompt["parked"]) == ("f", True)
    while ana.prompt["kind"] != "action" or not ana.prompt["seats"]:
        chase.gm.do("end_turn")
    ana.drive("accelerate")
    assert "10 + 12" in ana.told[0]


def test_a_chariot_whose_only_horse_is_gone_can_only_coast(table):
    archer = {"initiative": 20}
    for command, fields in (
        ("cut_loose", {"id": "a", "vehicle": "W"}),
        ("unhitch", {"id": "W"}),
        ("edit", {"id": "W", "fields": {"team": []}}),
    ):
        night = table("W a\nW .\nW .", W={"speed": 30, **TEAM}, a=archer)
        night.gm.do(command, **fields)
        night.gm.do("end_turn")
        cards = night.gm.prompt["hand"]["cards"]
        assert [card["action"] for card in cards if not card["why_not"]] == ["uncontrolled"]
        assert night.screen.view["things"]["W"]["pullers"] == []


def test_everyone_sees_that_a_foe_at_0_hit_points_is_disabled(table):
    night = table("a b", a={"side": "Party"}, b={"side": "Foes", "npc": True, "hp": 5})
    ana = night.join("Ana", "a")
    night.gm.edit("b", hp=0)
    assert ana.view["things"]["b"]["state"] == "disabled"
    assert "b is disabled, at 0 hit points: one action a turn." in " ".join(ana.log)


def test_a_foe_who_stabilises_shows_her_roll_and_the_rule_for_the_dying(table):
    foe = {"side": "Foes", "npc": True, "initiative": 1}
    night = table("a b", a={"side": "Party", "initiative": 9}, b=foe, options={"dying": True})
    night.gm.edit("b", hp=-1)
    night.dice.append(15)
    night.gm.do("end_turn")
    told = [
        line for line in night.gm.view["lines"] if "stab" in line["text"] or "dying" in line["text"]
    ]
    assert {line["rule"] for line in told} == {"dying"}
    assert "against DC 10" in told[-1]["details"][0]["text"]
