"""Conditions, effects and full attacks, from the GM's card to the log's "why?"."""

import re

from playwright.sync_api import expect

from e2e.client import Client


def give(gm, name, effect, **fields):
    gm.press("Give an effect…", gm.select(name))
    gm.press(effect, gm.dialog)
    for label, value in fields.items():
        gm.fill(label, value, gm.dialog)
    gm.press("Give it")


def afflict(gm, name, *conditions):
    card = gm.select(name)
    card.get_by_text("Conditions", exact=True).click()
    for condition in conditions:
        gm.press(condition, card.get_by_role("group", name="Conditions", exact=True))


def sums(person, line):
    """The terms behind a line's "why?"."""
    entry = person.log.locator("ol > li", has_text=line).last
    entry.get_by_role("button", name="why?").last.click()
    tables = person.dialog.locator("dl")
    expect(tables.first).to_be_visible()
    found = [" ".join(one.split()) for one in tables.all_inner_texts()]
    person.close_dialog()
    return found


def test_a_hasted_archer_makes_a_full_attack_on_a_prone_and_shaken_foe(hasty_server, person):
    link = hasty_server.new_table("street-chase")
    gm = person().open(link)
    ana = person("phone").join(gm.links()[0], "Ana", "Fenn")
    give(gm, "Fenn", "Haste")
    afflict(gm, "Red archer", "Prone", "Shaken")
    ana.shows("Fenn", "Haste 5")
    ana.shows("Red archer", "prone, shaken")
    expect(gm.select("Fenn")).to_contain_text("5 rounds left")
    (bot := Client(link)).do("give_turn", turn="fenn")

    hasty_server.load_dice(15, 4, 2)
    ana.press("Red chariot")
    ana.press("Red archer", ana.dock.get_by_role("group", name="Foes aboard"))
    expect(ana.button("Full attack")).to_contain_text("Longbow +10/+10")
    ana.press("Full attack")
    line = "Fenn makes a full attack on Red archer with the longbow: 1 of 2 hit, for 7 damage."
    expect(gm.log).to_contain_text(line)
    ac = "AC 17 Prone +4 Cover +2 AC 23"
    assert sums(gm, line) == [
        *("d20 15 Longbow +9 Haste +1 Roll 25", ac, "1d8 4 Damage bonus +3 Damage 7"),
        *("d20 2 Longbow +9 Haste +1 Roll 12", ac),
    ]

    # A third arrow is greyed, and the log tells if she shoots it anyway.
    ana.press("Red chariot")
    ana.press("Red archer")
    expect(ana.button("Attack")).to_contain_text("No attack is left this turn")
    ana.press("Attack")
    ana.press("Do it anyway")
    expect(gm.log).to_contain_text("Fenn does more than a turn usually allows")

    (bot := Client(link)).do("assign", piece="fenn", seat=None)
    ana.context.close()
    bot.do("set_tactic", id="fenn", tactic="attack")
    bot.do("self_play", on=True)
    bot.until(lambda: bot.view["result"])
    expect(gm.page.get_by_role("button", name="Again")).to_be_visible()


def test_real_dice_take_one_tap_each_and_make_one_line(server, person):
    link = server.new_table("street-chase")
    gm, ana = Client(link), person("phone")
    ana.open(gm.seat("Ana", "fenn"))
    bow = {"name": "Bow", "bonus": 20, "again": [15, 10], "damage": "1d8", "range": 100}
    gm.do("edit", id="fenn", fields={"attacks": [bow]})
    gm.do("edit", id="rider-1", fields={"hp": 1, "reduction": ["2/magic"]})
    gm.do("give_turn", turn="fenn")
    ana.switch("Menu", "I roll real dice")
    ana.press("Rider 1")
    ana.press("Full attack")
    ana.press("12")
    ana.page.reload()
    ana.press("7")
    expect(ana.dock).to_contain_text("2 blows of a full attack left")
    ana.press("Rider 2")
    expect(ana.button("Full attack")).to_contain_text(re.compile(r"\+15/\+10$"))
    ana.press("Full attack")
    ana.press("1")
    expect(ana.dock).to_contain_text("blow 2 of 2, after a miss")
    ana.press("2")
    gm.until(lambda: "0 of 2 hit" in gm.view["lines"][-1]["text"])
    told = [line["text"] for line in gm.view["lines"] if "Fenn" in line["text"]]
    assert told[-2].startswith(
        "Fenn makes a full attack on Rider 1 with the bow: a hit, for 5 damage (DR 2/magic)."
    )
    ana.page.locator(".ticker").tap()
    expect(ana.log).to_contain_text("for 7 damage; some of the damage is turned aside.")
    expect(ana.log).not_to_contain_text("DR")
