"""The log reads as plain sentences, with the dice behind each."""

from tests.rules.playing import rider
from tests.table.evening import unfolded


def test_a_galleys_ram_asks_nothing_and_is_one_line_that_opens(table):
    picture = "\n".join(["K K K K"] * 10 + ["W W W W"] * 26)
    ship = {"travels": "water", "max_hp": 1560, "hardness": 5}
    night = table(picture, W={"speed": 60, "initiative": 9, **ship}, K=ship)
    night.gm.drive("keep_going", hold_course=True)
    (ram,) = (line for line in night.gm.patch["lines"] if line["rule"] == "ram")
    assert ram["text"] == "W rams K 12 times for 36 damage."
    rolls = [line["sums"][0]["terms"] for line in ram["details"] if line["text"].startswith("K ")]
    assert rolls == [[["8d8", 8], ["Hardness", -5]]] * 12
    assert night.turn == "K"


def test_a_check_opens_into_its_terms(table):
    night = table(W={"speed": 50, "driver": {"feats": ["skilled_driver"]}})
    night.join("Ana", "W").drive("turn", aid=1)
    (line,) = night.screen.patch["lines"]
    assert line["text"] == "W's driver succeeds at Turn: 10 + 16 = 26 against DC 25."
    assert [sum["terms"] for sum in line["sums"]] == [
        [["d20", 10], ["Driving skill", 10], ["Skilled Driver", 4], ["Aid another", 2]],
        [["In combat", 20], ["Speed 2× acceleration", 5]],
    ]


def test_a_ram_tells_both_that_its_target_breaks_and_that_it_slows(table):
    night = table("V V\nW W", W={"speed": 5, "initiative": 9}, V={"speed": 100, "hp": 50})
    night.gm.drive("keep_going", hold_course=True)
    assert "W rams V for 1 damage. V is broken. V slows to 50 ft." in night.gm.told


def test_each_in_a_chain_of_pushes_has_its_own_line(table):
    night = table("b .\na .\nW W", W={"speed": 5}, a={"cmd": 21}, b={"cmd": 17})
    night.gm.drive("keep_going")
    night.gm.answer({"bull_rush": ["a"]})
    night.gm.answer("ahead")
    assert night.gm.told[:2] == ["W bull rushes b by 5 ft.", "a is pushed 5 ft."]


def test_a_push_against_a_wall_says_so(table):
    night = table("# .\na .\nW W", W={"speed": 5}, a={"cmd": 21})
    night.gm.drive("keep_going")
    night.gm.answer({"bull_rush": ["a"]})
    night.gm.answer("ahead")
    assert "a has no room to be pushed." in night.gm.told


def test_a_sudden_stop_tells_what_becomes_of_each_rider(table):
    night = table(W={"speed": 60, "driver": {"hp": 2}})
    night.dice.append(5)
    night.gm.edit("W", conditions=["prone"])
    (stop,) = night.screen.patch["lines"]
    assert stop["text"] == (
        "W comes to a sudden stop from 60 ft. W's driver is thrown 30 ft, takes 5, is dying, "
        "falls prone and lands off the vehicle."
    )
    assert "W has no driver." in [line["text"] for line in unfolded([stop])]


def test_swerves_and_a_turn_read_as_one_sentence(table):
    night = table(W={"speed": 15})
    night.gm.drive("turn")
    night.gm.answer({"steps": ["left", "left", "turn_right"]})
    assert night.gm.told[0] == (
        "W moves 15 ft, swerving twice, and makes a standard turn to the right, facing east."
    )


def crowd(count):
    return [rider(f"r{number:02}") for number in range(count)]


def test_a_stop_that_goes_on_after_a_typed_roll_is_still_summed_up(table):
    night = table(W={"speed": 60}, creatures=crowd(5))
    ana = night.join("Ana", "r00", real_dice=True)
    night.gm.edit("W", conditions=["prone"])
    ana.answer(3)
    ana.answer(20)
    assert night.screen.told == [
        "r00 makes the Reflex save in the sudden stop: 20 (typed) + 0 = 20 against DC 20. "
        "r01, r02, r03 and r04 are thrown."
    ]


def test_the_gm_is_told_when_the_server_takes_over_her_dice(table):
    night = table(W={"speed": 60}, creatures=crowd(34))
    night.gm.do("choose_dice", real=True)
    night.gm.edit("W", conditions=["prone"])
    while night.state.question:
        night.gm.answer(1)
    assert night.gm.told[-1] == "That is too many rolls to type, so the server makes 9 of the GM’s."


def test_a_total_below_zero_has_a_minus_sign(table):
    night = table(W={"speed": 5, "driver": {"driving": -14}})
    night.gm.drive("turn")
    assert (
        night.gm.told[0] == "W's driver fails Turn: 10 − 14 = −4 against DC 20. It does not turn."
    )


def test_joining_with_a_piece_is_one_line(table):
    night = table()
    night.join("Ana", "W")
    assert night.screen.told == ["Ana joins the table, and plays W."]


def test_a_natural_1_says_why_a_good_total_misses(table):
    night = table("a b", a={"initiative": 9})
    night.dice.append(1)
    night.gm.do("attack", id="a", target="b", attack={"bonus": 19, "damage": "1"})
    assert night.gm.told == ["a misses b: 1 + 19 = 20 against AC 10, but a natural 1."]


def test_players_are_told_that_their_figure_is_before_hardness(table):
    night = table("a W W", a={"initiative": 9}, W={"hardness": 5})
    ana = night.join("Ana", "a")
    ana.do("attack", id="a", target="W", attack={"bonus": 40, "damage": "12"})
    assert night.gm.told == ["a hits W for 7 damage."]
    assert ana.told == ["a hits W for 12 damage before any hardness."]


def test_a_swimmer_swims(table):
    night = table("a", a={"initiative": 9}, terrain="water")
    night.gm.do("walk", id="a", x=2, y=0)
    assert night.screen.log[-1] == "a swims 10 ft."
