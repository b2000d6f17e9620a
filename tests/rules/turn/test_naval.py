"""The naval rules, beyond the moves of the worked cases."""

from collections import deque

import msgspec
import pytest
from msgspec.structs import replace

from tests.rules.playing import Encounter
from wideturn.library.armament import room_for
from wideturn.library.ships import build_ship
from wideturn.library.spells import stock_power
from wideturn.rules.collision.resting import Rest
from wideturn.rules.combat.damage import DamageKind, Wound, hurt
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.modes import in_mode
from wideturn.rules.driving.path import Path
from wideturn.rules.driving.wind import top_speed
from wideturn.rules.engine.events import Acted, Attacked, Met, Tried
from wideturn.rules.engine.questions import Choice, Topic
from wideturn.rules.engine.sea_events import Chased, Contested, WonUpperHand
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Facing, Rect
from wideturn.rules.model.parts import PartName
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Scene
from wideturn.rules.model.siege import Engine, Side
from wideturn.rules.model.terms import Term, total
from wideturn.rules.model.variant import Rules
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn import game
from wideturn.rules.turn.acts.casting import Cast
from wideturn.rules.turn.acts.pursuit import SailHo
from wideturn.rules.turn.acts.seafaring import AidPilot, FightFire, LayAndFire, StrikeColours
from wideturn.rules.turn.acts.ships import CutFree, Fire, Grapple
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.deeds import Drive, EndTurn
from wideturn.rules.turn.invariants import violations
from wideturn.rules.turn.offers import offers
from wideturn.tactics.hands import duty_first


def ship(id, x, y, kind="sailing_ship", mode=0, **fields):
    """In sea squares. Her pilot has +10, and is named after her."""
    design = build_ship(kind)
    design = msgspec.to_builtins(in_mode(design, design.modes[mode]) if mode else design)
    place = {"x": 6 * x, "y": 6 * y, "berth": {}, "speed": 30, "driver": id.lower()}
    return design | {"id": id, "name": "", "side": id, **place, **fields}


class Sea(Encounter):
    """The first ship has the turn. Choices are answered from `choices`, by topic."""

    def __init__(self, *ships, hands=(), setting=None, **options):
        fleet = {one["id"]: read(one, Vehicle) for one in ships}
        people = []
        for number, one in enumerate(fleet.values()):
            x, y, _, _ = one.driving_seat
            people.append(
                {
                    "id": one.driver,
                    "x": x,
                    "y": y,
                    "driving": 10,
                    "aboard": one.id,
                    "initiative": 20 - 5 * number,
                }
            )
        for hand in hands:
            x, y, _, _ = fleet[hand["aboard"]].hull
            people.append({"x": x + 1, "y": y + 4, "initiative": 1, **hand})
        people = [{"hp": 20, "side": fleet[one["aboard"]].side, **one} for one in people]
        scene = {"terrain": "water", "options": {"rules": "naval", **options}, **(setting or {})}
        self.game = game.new_game(read(scene | {"vehicles": ships, "creatures": people}, Scene))
        self.dice, self.events, self.asked, self.choices, self.steps = deque(), [], [], {}, ()

    def oracle(self, board, question):
        answer = super().oracle(board, question)
        if isinstance(question, Choice) and self.choices.get(question.topic):
            return self.choices[question.topic].pop(0)
        return {"steps": self.steps} if isinstance(question, Path) else answer

    def take(self, played):
        assert violations(played.game) == []
        return super().take(played)

    def hold(self):
        return self.do(
            Drive(Declaration(vehicle=self.turn, action=Action.KEEP_GOING, hold_course=True), True)
        )

    def next_round(self, *dice):
        """The dice are for the end of the last turn."""
        round = self.game.clock.round
        while self.game.clock.round == round:
            self.do(EndTurn(), *dice)
        return self

    def harm(self, id, amount, kind="exact", *dice):
        wound = Wound(DamageKind(kind), (Term("Damage", amount),))
        return self.amend(lambda play: hurt(play, "gm", self[id], wound), *dice)

    def play_by(self, rules):
        def change(play):
            options = replace(play.board.options, rules=Rules(rules))
            play.board.setting = replace(play.board.setting, options=options)

        return self.amend(change)


@pytest.mark.parametrize(
    ("kind", "squares", "cmb", "ac", "dice", "speeds"),
    [
        ("galley", 4, 8, 2, 8, [60, 60, 120]),
        ("junk", 3, 8, 2, 8, [90]),
        ("keelboat", 2, 4, 6, 4, [30, 30, 60]),
        ("longship", 3, 8, 2, 8, [60, 30, 90]),
        ("raft", 1, 1, 9, 1, [30]),
        ("rowboat", 1, 1, 9, 1, [30]),
        ("sailing_ship", 3, 8, 2, 8, [90]),
        ("ships_boat", 1, 1, 9, 1, [30, 30]),
        ("warship", 4, 8, 2, 8, [30, 60, 90]),
    ],
)
def test_each_ship_is_as_printed_whatever_her_berth(kind, squares, cmb, ac, dice, speeds):
    one = Sea(ship("A", 0, 0, kind))["A"]
    assert (one.rig, one.hull_class[1:]) == ((6, 6 * squares), (cmb, ac, dice))
    assert [mode.max_speed for mode in one.modes or [one]] == speeds
    assert one.rect.contains(one.hull)


def test_only_the_sails_share_doubles_and_it_is_nothing_into_the_wind():
    sea = Sea(ship("A", 0, 0, "longship", mode=2), wind="north")
    assert [top_speed(sea.board, sea["A"], way) for way in Facing] == [150, 90, 30, 90]
    assert sea.drive("accelerate", 15).told(Acted)[0].rolled.total == 15 + 10 - 5


def test_make_way_sets_the_dc_of_the_foes_next_check_alone():
    sea = Sea(ship("A", 0, 0), ship("B", 4, 0)).drive("make_way", 17)
    assert sea.drive("accelerate", 16).told(Acted)[0].rolled.check.dc == 27
    assert (sea["B"].speed, sea["B"].pressed) == (30, None)
    assert Sea(ship("A", 0, 0), ship("B", 4, 0)).drive("make_way", 9)["B"].pressed is None


def test_the_vehicle_rules_have_no_make_way():
    with pytest.raises(Refusal, match="naval rules"):
        Encounter(W={"speed": 10}).drive("make_way")


def test_full_astern_takes_the_whole_turn():
    sea = Sea(ship("A", 0, 0, speed=0)).drive("reverse", keep_turn=True)
    assert (sea.at("A"), sea.left("a")) == ((0, 6), (False, False, True, 0))


@pytest.mark.parametrize(
    ("dice", "changes", "moves"),
    [((10, 12), {}, 0), ((10, 11), {}, 1), ((13, 10), {}, 2), ((20, 1), {"hp": 9}, 0)],
)
def test_the_upper_hand_gives_a_move_and_one_for_each_five(dice, changes, moves):
    sea = Sea(ship("A", 0, 0, speed=0, **changes), ship("B", 4, 0, speed=0), wind="east")
    sea.choices[Topic.UPPER_HAND] = ["north_west", "turn_right", "south"]
    sea.next_round(*dice)
    assert sum(one.moves for one in sea.told(WonUpperHand)) == moves
    assert sea["A"].pose == [(0, 0, "north"), (-6, -6, "north"), (-6, -6, "east")][moves]


def test_no_free_move_ends_on_land_or_on_a_ship():
    land = {"ground": [{"x": -6, "y": -60, "width": 6, "height": 120, "kind": "sand"}]}
    sea = Sea(ship("A", 0, 0, speed=0), ship("B", 1, 0, speed=0), setting=land).next_round(20, 1)
    assert [one.value for one in sea.asked[-1].options] == ["hold", "north", "south"]


def abeam(**fields):
    """A has a run of one square at the side of B, whose CMD is 28."""
    return Sea(ship("A", 1, 2, speed=60, **fields), ship("B", 0, 0, facing="east"))


@pytest.mark.parametrize(
    ("die", "dealt", "taken", "stopped"),
    [(9, 0, 0, False), (10, 35, 15, False), (15, 75, 15, False), (20, 75, 15, True)],
)
def test_a_ram_is_rolled_and_stops_the_rammer(die, dealt, taken, stopped):
    sea = abeam().drive("keep_going", 10, die, 40, keep_turn=True)
    assert (1620 - sea["B"].hp, 1620 - sea["A"].hp) == (dealt, taken)
    assert (sea.at("A"), sea["A"].speed, sea["a"].hp) == ((6, 6), 0, 20)
    assert (sea["B"].speed == 0, sea["A"].lashed_to == ("B",)) == (stopped, stopped)


def test_a_fitted_ram_adds_its_dice_and_spares_her():
    sea = abeam(ram=True).drive("keep_going", 10, 15, 40, 9, keep_turn=True)
    assert (1620 - sea["B"].hp, sea["A"].hp) == (84, 1620)


def test_a_collision_with_no_run_takes_no_roll():
    sea = Sea(ship("A", 1, 1), ship("B", 0, 0, facing="east")).drive("keep_going", 10, 40)
    assert [(met.target, met.rolled) for met in sea.told(Met)] == [("B", None)]
    assert (sea["B"].hp, sea.at("A")) == (1585, (6, 6))


def test_a_wide_turn_into_a_ship_comes_to_rest_on_sea_squares():
    sea = Sea(ship("A", 0, 0), ship("B", -2, -3, "rowboat", speed=0, hp=60), wide_turns=True)
    sea.steps = ["turn_left"]
    rest = next(one for one in sea.drive("turn", 20, 8).asked if isinstance(one, Rest))
    assert {(x % 6, y % 6) for x, y, _ in rest.places} == {(0, 0)}
    assert not sea["A"].rect.overlaps(sea["B"].rect)


@pytest.mark.parametrize(
    ("speed", "mode", "shorn"), [(90, 1, True), (60, 1, False), (90, 0, False)]
)
def test_shearing_takes_the_whole_length_of_a_ship_under_oars(speed, mode, shorn):
    sea = Sea(ship("A", 1, 3, speed=speed), ship("B", 0, 0, "longship", mode))
    sea.drive("keep_going", 10, 15, keep_turn=True)
    assert sea["B"].parts.oars.hp == (200 if shorn else 400)
    assert ("propulsion_broken" in sea["B"].conditions) is shorn


BALLISTAE = {"kind": "light_ballista", "count": 3, "side": "starboard", "bonus": 10}


@pytest.mark.parametrize(
    ("dice", "lost", "broken"), [((5,), 35, 0), ((19, 10), 49, 0), ((1,), 0, 1)]
)
def test_a_broadside_is_one_roll_and_its_critical_or_mishap_one_engines(dice, lost, broken):
    sea = Sea(ship("A", 0, 0, banks=[BALLISTAE]), ship("B", 3, 0)).do(Fire("A", 0, "B"), *dice)
    assert (1620 - sea["B"].hp, sea["A"].banks[0].broken) == (lost, broken)
    assert len(sea.told(Attacked)) == 1


def test_a_bank_can_fire_engine_by_engine():
    sea = Sea(ship("A", 0, 0, banks=[BALLISTAE]), ship("B", 3, 0))
    assert len(sea.do(Fire("A", 0, "B", singly=True)).told(Attacked)) == 3


def test_a_gunner_fires_on_her_own_turn():
    gunner = {"id": "g", "aboard": "A", "initiative": 19}
    sea = Sea(ship("A", 0, 0, banks=[BALLISTAE | {"gunner": "g"}]), ship("B", 3, 0), hands=[gunner])
    assert Fire("A", 0, "B").why_not(sea.board, sea.game.clock) == "Left to g"
    assert sea.drive().turn == "g"
    offered = [type(one.deed) for one in offers(sea.board, sea.game.clock, sea["g"])]
    assert offered == [LayAndFire, AidPilot]
    sea.do(LayAndFire("g", 0, "B", PartName.PROPULSION))
    assert (sea["B"].parts.propulsion.hp, sea.left("g")[0]) == (320, False)


CATAPULT = {"kind": "light_catapult", "side": "fore", "bonus": 5}


@pytest.mark.parametrize(
    ("dice", "lost", "correction"),
    [((10, 15), 10, 10), ((9, 3, 1, 15), 10, 2), ((9, 5, 4), 0, 2), ((20, 10, 30), 25, 10)],
)
def test_a_catapult_aims_at_a_square_and_hurts_what_it_lands_on(dice, lost, correction):
    sea = Sea(ship("A", 0, 0, banks=[CATAPULT]), ship("B", 4, 0)).do(Fire("A", 0, "B"), *dice)
    assert (1620 - sea["B"].hp, sea["A"].banks[0].correction) == (lost, correction)


def test_a_catapult_has_a_least_range_and_a_blind_side_under_either_rules():
    for rules in ("naval", "vehicles"):
        ships = (
            ship("A", 0, 0, banks=[CATAPULT]),
            ship("B", 1, 0),
            ship("C", 0, 6),
            ship("D", -4, 0),
        )
        sea = Sea(*ships).play_by(rules)
        reasons = [Fire("A", 0, id).why_not(sea.board, sea.game.clock) for id in "BCD"]
        assert reasons == ["B is too near: it needs 50 ft", "C is outside its arc", None]


def test_catapults_go_where_the_stat_block_has_castles():
    light, standard = Engine.LIGHT_CATAPULT, Engine.STANDARD_CATAPULT
    sailer, galley = build_ship("sailing_ship"), build_ship("galley")
    assert [room_for(sailer, light, side) for side in Side] == [0, 0, 2, 2, 0]
    assert [room_for(build_ship("junk"), standard, side) for side in Side] == [2, 2, 0, 1, 0]
    assert [
        room_for(one, light, Side.AMIDSHIPS) for one in (galley, replace(galley, ram=True))
    ] == [0, 1]


def test_aid_is_one_helpers_and_lasts_for_one_check():
    hands = [{"id": id, "aboard": "A", "initiative": 30} for id in "gh"]
    sea = Sea(ship("A", 0, 0), hands=hands).do(AidPilot("g"), 10).do(EndTurn())
    assert AidPilot("h").why_not(sea.board, sea.game.clock) == "Only one can aid a check"
    assert sea.do(EndTurn()).drive("accelerate", 8)["A"].speed == 60
    assert not sea["A"].aided


def test_fire_catches_burns_through_hardness_and_costs_a_move_to_fight():
    sea = Sea(ship("A", 0, 0, speed=90))
    assert sea.harm("A", 15, "fire", 9)["A"].burning is None
    assert sea.harm("A", 15, "fire", 8)["A"].burning == 0
    sea.hold().do(EndTurn(), 7)
    assert (sea["A"].hp, sea["A"].burning) == (1620 - 10 - 10 - 7, 1)
    assert sea.do(FightFire("a"), 4).told(Tried)[0].rolled.check.dc == 16
    assert (sea["A"].burning, sea["A"].speed) == (1, 60)
    assert sea.do(EndTurn()).do(FightFire("a"), 6)["A"].burning is None


def test_grappled_ships_halt_in_the_next_round_with_their_decks_touching():
    boarder = {"id": "g", "aboard": "A", "speed": 60}
    sea = Sea(ship("A", 0, 0, "junk"), ship("B", 1, 1, "longship"), hands=[boarder])
    sea.do(Grapple("A", "B"), 10)
    assert (sea["A"].hooked, sea["B"].speed) == (("B",), 30)
    sea.drive().drive().next_round()
    assert [sea[id].speed for id in "AB"] == [0, 0]
    assert Gap.between(sea["A"].hull, sea["B"].hull).reach == 5
    while sea.turn != "g":
        sea.do(EndTurn())
    (offer,) = Walk.offered_at(sea.board, sea.game.clock, sea["g"], sea["B"])
    assert sea.do(offer.deed)["g"].off_guard
    sea.next_round()
    while sea.turn != "g":
        assert sea["g"].off_guard
        sea.do(EndTurn())
    assert (sea["g"].aboard, sea["g"].off_guard) == ("B", False)


def test_a_grapple_takes_touching_berths_and_no_roll_if_both_want_it():
    with pytest.raises(Refusal, match="next sea square"):
        Sea(ship("A", 0, 0), ship("B", 2, 0)).do(Grapple("A", "B"))
    sea = Sea(ship("A", 0, 0), ship("B", 1, 0))
    sea.choices[Topic.GRAPPLE] = ["yes"]
    assert (sea.do(Grapple("A", "B")).told(Tried), sea["B"].hooked) == ([], ("A",))


def test_a_ship_at_rest_is_easier_to_grapple_and_a_short_crew_worse_at_it():
    sea = Sea(ship("A", 0, 0, crew=19), ship("B", 1, 0, speed=0))
    check = Grapple("A", "B").check(sea.board)
    assert (total(check.bonus), check.dc) == (8, 21)


def test_a_ship_that_cuts_free_has_her_move():
    sea = Sea(ship("A", 0, 0, lashed_to=["B"]), ship("B", 1, 0)).next_round()
    assert "A" in sea.game.clock.done
    assert sea.do(CutFree("A", "B"), 20).drive("accelerate")["A"].speed == 30


def test_only_a_heavy_hit_hastens_a_sinking_and_only_that_destroys_her():
    sea = Sea(ship("A", 0, 0, speed=0), ship("B", 3, 0, speed=0)).harm("B", 5000)
    assert [sea.harm("B", hit)["B"].sinks_in for hit in (25, 26)] == [10, 9]
    for _ in range(9):
        assert sea["B"].state == "wrecked"
        sea.next_round()
    assert (sea["B"].state, sea["b"].aboard) == ("destroyed", None)


GOAL = {"objective": {"kind": "stop", "side": "A", "pieces": ["B"]}}


def test_a_ship_is_taken_when_her_last_officer_is_down():
    ships = ship("A", 0, 0, crew=12, lashed_to=["B"]), ship("B", 1, 0)
    sea = Sea(*ships, hands=[{"id": "mate", "aboard": "B"}], setting=GOAL).do(EndTurn())
    assert not sea.harm("b", 25)["B"].prize
    assert (sea.harm("mate", 25)["B"].side, sea["A"].crew) == ("A", 20)
    assert (sea.game.clock.score.ending.met, sea.game.clock.score.ending.cause) == (True, "taken")


def test_the_goal_is_lost_with_her_own_ship():
    sea = Sea(ship("A", 0, 0), ship("B", 3, 0), setting=GOAL).drive().do(StrikeColours("A"))
    assert (sea["A"].side, sea["A"].speed, sea.game.clock.score.ending.winner) == ("B", 0, "B")


def test_a_pursuit_is_the_best_of_three_and_sets_the_ships_out():
    sea = Sea(ship("A", 0, 0, banks=[BALLISTAE | {"ready_in": 2}]), ship("B", 40, 0, speed=90))
    assert not sea.do(SailHo("A", "B"), 5, 9, 9, 5, 5, 9).told(Chased)[0].caught
    assert sea.at("A") == (0, 0)
    undecided = 9, 5, 5, 9, 7, 7
    sea.do(SailHo("A", "B"), *undecided, 9, 5, 9, 5, 2, 5, 1, 4)
    assert [sea[id].pose for id in "AB"] == [(240, 24, "east"), (240, 0, "east")]
    assert (sea["B"].speed, sea["A"].banks[0].ready_in, sea.board.options.wind) == (30, 0, "west")
    assert (sea.game.clock.round, len(sea.told(Contested))) == (1, 2)


def test_a_change_of_rules_keeps_everyone_in_her_place_on_the_deck():
    sea = Sea(ship("A", 0, 0, "keelboat"), ship("B", 1, 0, "junk", facing="east")).play_by(
        "vehicles"
    )
    assert (sea["A"].berth, sea["A"].rect) == (None, Rect(1, 1, 3, 10))
    sea.edit("A", x=3, speed=25).play_by("naval")
    assert not sea["A"].rect.overlaps(sea["B"].rect)
    assert [sea[id.lower()].rect == sea[id].driving_seat for id in "AB"] == [True, True]


def test_a_change_of_rules_is_refused_for_a_ship_with_no_berth():
    sea = Sea(ship("A", 0, 0, "keelboat")).play_by("vehicles")
    with pytest.raises(Refusal, match="at most 30 ft wide"):
        sea.edit("A", width=7).play_by("naval")
    canal = {
        "terrain": "grass",
        "ground": [{"x": 1, "y": -99, "width": 3, "height": 200, "kind": "water"}],
    }
    with pytest.raises(Refusal, match="no room for a berth of 30 by 60 ft"):
        Sea(ship("A", 0, 0, "keelboat"), setting=canal).play_by("vehicles").play_by("naval")


def test_a_scene_must_have_its_ships_on_sea_squares():
    with pytest.raises(Refusal, match="multiples of 6"):
        Sea(ship("A", 0, 0) | {"x": 4})


def test_a_pasted_sailor_aids_and_steers_by_her_profession():
    skills = [{"name": "Profession (sailor)", "bonus": 12}]
    sailor = {"id": "g", "aboard": "A", "driving": 2, "other_skills": skills}
    sea = Sea(ship("A", 0, 0), hands=[sailor])
    assert total(AidPilot("g").check(sea.board).bonus) == 12
    assert sea.edit("A", driver="g")["g"].driving == 12


def _cast_at_the_deck(damage, *dice, **fields):
    """A burst takes over a third of B's deck, from a crew of 20."""
    blast = {"name": "Blast", "shape": "burst", "size": 20, "range": 600, "damage": str(damage)}
    mage = {"id": "mage", "aboard": "A", "initiative": 30, "powers": [blast | fields]}
    sea = Sea(ship("A", 0, 0), ship("B", 5, 0), hands=[mage])
    x, y = sea["B"].hull.centre
    sea.do(Cast("mage", sea["mage"].powers[0], at=(int(x), int(y))), *dice)
    return sea


@pytest.mark.parametrize(
    ("damage", "dice", "killed"),
    [(11, (20,), False), (12, (20, 13), True), (23, (20, 14), False), (24, (20,), True)],
)
def test_an_area_kills_its_share_of_the_crew_if_it_would_drop_a_sailor(damage, dice, killed):
    sea = _cast_at_the_deck(damage, *dice, save={"kind": "reflex", "dc": 15, "half": True})
    assert (sea["B"].crew, sea["A"].crew) == (13 if killed else 20, 20)
    assert not sea.dice


def test_an_area_for_the_undead_spares_the_crew():
    assert _cast_at_the_deck(30, affects="undead")["B"].crew == 20


def test_a_passenger_is_offered_her_spell_to_mend_a_sinking_ship():
    spell = msgspec.to_builtins(stock_power("Make whole", 5, 3, uses=1))
    mage = {"id": "mage", "aboard": "A", "initiative": 30, "powers": [spell]}
    sea = Sea(ship("A", 0, 0, hp=-5, speed=0, sinks_in=4), ship("B", 5, 0), hands=[mage])
    [job] = Cast.offered(sea.game.board, sea.game.clock, sea["mage"])
    assert duty_first(sea.game.board, sea.game.clock, sea["mage"]).deed == job.deed
    sea.do(job.deed, 20)
    assert (sea["A"].hp, sea["A"].sinks_in, sea["A"].wrecked) == (15, None, False)
    assert Cast.offered(sea.game.board, sea.game.clock, sea["mage"]) == []
