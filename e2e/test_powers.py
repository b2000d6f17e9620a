"""The Stagecoach robbery with five phones, and a spell of one's own."""

import re

import pytest
from playwright.sync_api import expect

from e2e.client import Client
from tests.rules.drawing import draw
from tests.table.casting import wizard
from tests.tactics.test_casters import spell

HEROES = ("Mara", "Fenn", "Ilka", "Tobin", "Hrothga")


def cast(phone, power, at=None):
    """Three taps: the power, where, and Cast it."""
    phone.press(power, phone.dock.get_by_role("group", name="Cast"))
    chip = phone.dock.get_by_role("group", name="Aim at").get_by_role("button").first
    for pressed in ("true", "false", "true") if at else ():
        chip.click()
        phone.settle()
        assert chip.get_attribute("aria-pressed") == pressed
    phone.dock.get_by_role("button", name=re.compile("^(Cast it|Cast defensively|Use it)")).click()
    phone.settle()


def shoot(phone):
    foes = phone.dock.get_by_role("group", name="Nearest foes").get_by_role("button")
    foes.first.click()
    phone.settle()
    blows = phone.dock.get_by_role("group", name="Attack", exact=True).get_by_role("button")
    if blows.count():
        blows.first.click()
        phone.settle()
    if (back := phone.dock.get_by_role("button", name="Never mind")).count():
        back.click()


def strike_until(gm, phones, turn):
    """Whoever is offered a blow at a robber takes it."""

    def asked():
        return gm.view["prompt"]["kind"] == "choice" and gm.view["prompt"]

    while True:
        gm.until(lambda: gm.view["turn"] == turn or asked())
        if not (question := asked()):
            return
        phone = phones[gm.view["things"][question["subject"]]["name"]]
        phone.press("Attack", phone.dock)
        gm.until(lambda key=question["key"]: gm.view["prompt"].get("key") != key)


@pytest.mark.nights
def test_four_rounds_of_the_robbery_take_no_tap_of_the_gms(hasty_server, person):
    link = hasty_server.new_table("stagecoach-robbery")
    gm = Client(link)
    links = gm.ask("invite")
    tv = person("tv").open(links["screen"])
    phones = {name: person("phone").join(links["player"], name[:3], name) for name in HEROES}
    gm = Client(link)
    # Nobody falls, whatever the dice, so that every round has all five in it.
    for id in [id for id, one in gm.view["things"].items() if one["type"] == "creature"]:
        gm.do("edit", id=id, fields={"max_hp": 900, "cmd": 90})
    gm.do("edit", id="coach", fields={"max_hp": 900, "team": [{"hp": 900}] * 2})
    gm.do("self_play", on=True)
    ilkas = iter(["Fireball", "Magic missile", "Fireball", "Magic missile"])
    tobins = iter(["Prayer", "Channel: heal", "Channel: heal", "Channel: heal"])
    for round in range(1, 5):
        for name, phone in phones.items():
            strike_until(gm, phones, "coach" if name == "Mara" else name.lower())
            assert gm.view["round"] == round
            if name == "Mara":
                phone.press("Hold course")
            elif name == "Ilka":
                cast(phone, next(ilkas), at=True)
            elif name == "Tobin":
                cast(phone, next(tobins))
            else:
                if (name, round) == ("Hrothga", 1):
                    cast(phone, "Rage")
                shoot(phone)
            phone.settle()
            if (end := phone.dock.get_by_role("button", name="End turn")).count():
                end.click()
    strike_until(gm, phones, "coach")
    assert gm.view["round"] == 5
    told = " ".join(line["text"] for line in gm.view["lines"])
    assert all(words in told for words in ("Ilka casts", "Tobin uses Channel", "Drake flies"))
    tv.shows("Hrothga", "Rage")


def test_a_player_strikes_at_a_foe_who_walks_off_and_then_withdraws_from_him(server, person):
    bow, sword = (
        {"name": "Bow", "bonus": 0, "damage": "1", "range": 90},
        {"bonus": 30, "damage": "3"},
    )
    archer = {"name": "Orc", "initiative": 9, "side": "Foes", "npc": True, "attacks": [bow, sword]}
    hero = {"name": "Pip", "initiative": 1, "side": "Party", "attacks": [sword]}
    link = server.table_of(draw("a b", a=archer, b=hero).scene())
    gm = Client(link)
    pat = person("phone").join(gm.ask("invite")["player"], "Pat", "Pip")
    gm.do("walk", id="a", x=2, y=0)
    pat.press("Attack")
    expect(pat.page.get_by_text(re.compile("Pip (hits|lands|misses)")).first).to_be_attached()
    Client(link).do("end_turn")
    pat.tap_square(-1, 0)
    expect(pat.dock).to_contain_text("Orc may strike on the way")
    pat.press("Withdraw")
    pat.shows("Pip", "at -1, 0")
    expect(pat.dock).to_contain_text("No action is left")


def test_a_wizard_who_taps_a_distant_foe_aims_a_spell_from_there(server, person):
    ilka = wizard("Fireball", "Haste", "Magic missile") | {"name": "Ilka"}
    board = draw("a" + " ." * 12 + " b", a=ilka, b={"name": "Orc", "side": "Foes"})
    link = server.table_of(board.scene())
    ana = person("phone").join(Client(link).ask("invite")["player"], "Ana", "Ilka")
    powers = ana.dock.get_by_role("group", name="Cast")
    for power in ("Fireball", "Magic missile"):
        ana.press("Orc", ana.dock)
        expect(powers).not_to_contain_text("Haste")
        ana.press(power, powers)
        expect(ana.dock).to_contain_text("Reaches Orc")
        ana.press("Never mind")


def test_a_spell_of_her_own_is_shown_on_the_tv_and_she_rolls_its_dice(server, person):
    witch = {"name": "Ilka", "initiative": 9, "side": "Party", "caster": True, "fly": 60}
    witch["unplayed"] = ["snowball"]
    others = {"b": {"name": "Odo", "side": "Party"}, "c": {"name": "Orc", "side": "Foes"}}
    link = server.table_of(draw("a . . . . b c", a=witch, **others).scene())
    links = Client(link).ask("invite")
    tv, ana = (
        person("tv").open(links["screen"]),
        person("phone").join(links["player"], "Ana", "Ilka"),
    )
    ana.press("Cast…")
    ana.choose("Power", "snowball (fill in)", ana.dialog)
    ana.choose("Reaches", "Burst", ana.dialog)
    for label, value in (("Size (ft)", 10), ("Range (0: self)", 60), ("Dice", "3d6")):
        ana.fill(label, value, ana.dialog)
    ana.press("Keep it")
    ana.press("snowball", ana.dialog)
    ana.press("Orc")
    expect(ana.dock).to_contain_text("Reaches Orc.")
    expect(ana.dock).not_to_contain_text("Odo")
    ana.tap_square(6, 0)
    expect(ana.dock).to_contain_text("Catches your own side: Odo")
    expect(tv.page.locator(".power-area .outline.friend")).to_have_count(1)
    ana.press("Never mind")
    expect(tv.page.locator(".power-area")).to_have_count(0)

    ana.tap_square(2, 2)
    for _ in range(2):
        ana.press("Higher")
    ana.press("Move here")
    tv.shows("Ilka", "20 ft up")

    ana.switch("Menu", "I roll real dice")
    ana.press("snowball")
    ana.press("Orc")
    ana.press("Cast it")
    expect(ana.dock).to_contain_text("3d6")
    Client(link).do("answer", value=11)
    expect(tv.page.get_by_text("Ilka casts snowball. Orc takes 11 damage.").first).to_be_visible()


def test_a_team_is_hasted_a_deck_is_landed_on_and_a_conjured_wall_is_rammed(server, person):
    party = {"side": "Party"}
    spells = [spell("Haste"), spell("Wall of stone")]
    mage = {"name": "Ilka", "initiative": 9, "fly": 60, "altitude": 10, "powers": spells, **party}
    driver = {"name": "Dora", "initiative": 5, "driving": 30, **party}
    engine = {"name": "Engine", "speed": 20, "initiative": 5, "driver": driver, **party}
    team = {"propulsion": ["pulled"], "team_length": 1, "team": [{"hp": 9}, {"hp": 9}]}
    cart = {"name": "Cart", "driver": None, **team, **party}
    road = ". . . . . .\n. . . . . .\nW W . . V V\nW W . . V V\n. m . . V V"
    gm = person().open(server.table_of(draw(road, m=mage, W=engine, V=cart).scene()))

    gm.press("Wall of stone")
    gm.tap_square(1, 0)
    gm.press("Cast it")
    expect(gm.page.locator("[data-label^=wall-]")).to_contain_text("Wall of stone")
    gm.press("Cast…", gm.select("Ilka"))
    gm.press("Haste", gm.dialog)
    gm.press("Cart", gm.dock)
    expect(gm.button("Ilka", gm.dock)).to_have_attribute("aria-pressed", "false")
    gm.press("Everyone")
    expect(gm.button("Ilka", gm.dock)).to_have_attribute("aria-pressed", "true")
    gm.press("Cast it")
    gm.press("Do it anyway")
    expect(gm.log).to_contain_text(
        re.compile(r"Ilka casts Haste\. Cart’s horse[^.]* (is|are) affected\.")
    )

    # What is done to a friend comes first, and an attack only when it is asked for.
    gm.tap_square(5, 4)
    expect(gm.dock).not_to_contain_text("Attack with")
    gm.press("Attack…")
    expect(gm.dock).to_contain_text("Attack with")
    gm.press("Land on Cart")
    gm.press("Do it anyway")
    expect(gm.log).to_contain_text("lands on Cart")
    gm.press("End turn")

    expect(gm.button("Cast…", gm.select("Dora"))).to_have_count(0)
    gm.press("Keep It Going")
    expect(gm.dock.get_by_text("Ram Wall of stone")).to_have_text("Ram Wall of stone ×2")


_CUT_OFF = "(words) => words.scrollHeight > words.clientHeight + 1"


@pytest.mark.parametrize(("width", "height"), [(390, 844), (360, 640)])
def test_a_healer_reads_what_hit_her_and_walks_up_to_a_friend(server, person, width, height):
    party, sling = {"side": "Party"}, {"bonus": 20, "damage": "3", "range": 50}
    healer = {"name": "Doom Prophet", "initiative": 5, "powers": [spell("Cure light wounds")]}
    friend = {"name": "Fenn", "hp": 5, "max_hp": 30, **party}
    foe = {"name": "Highwayman", "side": "Foes", "initiative": 9, "attacks": [sling]}
    link = server.table_of(draw("a . . b . . c", a=healer | party, b=friend, c=foe).scene())
    seat = Client(link).seat("Ann", "a")
    server.load_dice(10)
    Client(link).do("attack", id="c", target="a", attack=sling)
    Client(link).do("give_turn", turn="a")
    ann = person("phone", viewport={"width": width, "height": height}).open(seat)
    recap = ann.dock.get_by_role("button", name="Since your last turn")
    expect(recap).to_contain_text("Highwayman hits Doom Prophet for 3 damage.")
    assert not recap.locator("span").evaluate(_CUT_OFF)

    ann.press("Cure light wounds", ann.dock)
    ann.press("Fenn", ann.dock)
    expect(ann.button("Walk up and cast it")).to_contain_text("10 ft, standard action, move action")
    ann.press("Walk up and cast it")
    expect(ann.log).to_contain_text("Doom Prophet casts Cure light wounds")
