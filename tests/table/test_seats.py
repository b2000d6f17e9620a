"""Who may do what, and commands that come late or twice."""

import pytest

from tests.table.evening import Person
from wideturn.rules.model.fields import Refusal
from wideturn.table.seats import MAX_SEATS, Waiting

TWO = "W W . V V . a\nW W . V V . ."
ORDER = {"W": {"initiative": 20}, "V": {"initiative": 10}, "a": {"initiative": 5}}
ACCELERATE = {"vehicle": "W", "action": "accelerate"}
GM_ONLY = {
    "overrule": {"success": True},
    "give_turn": {"turn": "V"},
    "roll_initiative": {},
    "set_initiative": {"turn": "V", "initiative": 3},
    "add": {"kind": "goblin", "x": 9, "y": 9},
    "copy": {"id": "W"},
    "edit": {"id": "W", "fields": {"speed": 50}},
    "place": {"id": "W", "x": 9, "y": 9},
    "rotate": {"id": "W"},
    "remove": {"ids": ["V"]},
    "reveal": {"turn": "V"},
    "paint": {"block": {"x": 0, "y": 0}, "kind": "mud"},
    "build": {"block": {"x": 0, "y": 0}, "kind": "door"},
    "draw_wall": {"start": [0, 0], "end": [1, 1], "kind": "door"},
    "configure": {"fields": {}},
    "undo": {},
    "redo": {},
    "rewind": {},
    "assign": {"piece": "V", "seat": None},
    "unseat": {"seat": "any"},
    "let_in": {"seat": "any"},
    "answer_claim": {"number": 100, "grant": True},
    "renew_seat": {"seat": "any"},
    "renew_links": {},
    "rename": {"name": "Mine"},
}


@pytest.fixture
def night(table):
    return table(TWO, **ORDER)


def test_only_the_gm_referees_and_edits(night):
    for person in (night.join("Ana", "W"), night.guest):
        for command, fields in GM_ONLY.items():
            assert person.refusal(command, **fields) == "Only the GM can do that."


def test_the_screen_only_watches(night):
    for command, fields in (GM_ONLY | {"sit": {"name": "TV"}, "end_turn": {}}).items():
        assert "only watches" in night.screen.refusal(command, **fields)


def test_a_player_acts_for_her_own_piece_on_its_turn(night):
    ana, ben = night.join("Ana", "W"), night.join("Ben", "a")
    for other in (ben, night.guest):
        assert "not your turn" in other.refusal("drive", declared=ACCELERATE)
        assert "not your turn" in other.refusal("end_turn")
    assert "not your turn" in ben.refusal("walk", id="a", x=7, y=0)
    assert "not yours" in ana.refusal("walk", id="a", x=7, y=0)
    assert "not that vehicle" in ana.refusal("drive", declared=ACCELERATE | {"vehicle": "V"})
    ana.drive("accelerate")
    assert "someone else" in ben.refusal("answer", value={})
    ana.answer({})
    assert (night["W"].y, night.turn) == (-5, "V")


@pytest.mark.parametrize("favour", [{"verdict": True}, {"dc_modifier": -5}])
def test_a_player_cannot_judge_her_own_check(night, favour):
    assert "Only the GM" in night.join("Ana", "W").refusal("drive", declared=ACCELERATE | favour)


def test_out_of_combat_a_player_walks_at_any_time_but_not_during_a_move(table):
    night = table(TWO, options={"in_combat": False}, **ORDER)
    ben = night.join("Ben", "a")
    ben.do("walk", id="a", x=8, y=0)
    night.gm.drive("accelerate")
    assert "under way" in ben.refusal("walk", id="a", x=9, y=0)
    assert night["a"].x == 8


def test_a_stale_command_is_refused_but_a_newcomer_makes_none_stale(night):
    seen = night.state.revision
    night.join("Ana")
    night.gm.send({"type": "end_turn"}, revision=seen)
    for revision in (seen, 99):
        with pytest.raises(Refusal, match="changed just before"):
            night.gm.send({"type": "end_turn"}, revision=revision)
    assert night.turn == "V"


def test_a_repeated_command_gets_its_first_answer_even_after_a_restart(night):
    add = {"type": "add", "kind": "goblin", "x": 9, "y": 9}
    first = night.gm.send(add, id="one-and-only", revision=0)
    night.restart()
    for revision in (0, 1):
        assert night.gm.send(add, "one-and-only", revision) == first | {"repeated": True}
    assert night.state.revision == 1


def test_a_piece_has_one_player_and_a_name_one_seat(night):
    night.join("Ana", "W")
    assert "not free" in night.guest.refusal("sit", name="Ben", piece="W")
    assert "not free" in night.guest.refusal("sit", name="Ben", piece="W's driver")
    assert "already" in night.guest.refusal("sit", name=" ana ")
    assert "Type a name" in night.guest.refusal("sit", name="  ")


def test_the_gm_reassigns_and_unseats(night):
    ana, ben = night.join("Ana", "W"), night.join("Ben")
    night.gm.do("assign", piece="W", seat=ben.viewer.seat.id)
    assert "not your turn" in ana.refusal("end_turn")
    assert ben.prompt["seats"] == [ben.viewer.seat.id]
    night.gm.do("unseat", seat=ben.viewer.seat.id)
    assert "has removed you" in ben.refusal("end_turn")


def test_a_removed_player_is_out_until_she_is_let_in(night):
    ana = night.join("Ana", "W")
    seat = ana.viewer.seat.id
    night.gm.do("unseat", seat=seat)
    night.join("Ben", "W")
    night.gm.do("let_in", seat=seat)
    assert "not free" in ana.refusal("take", piece="W")
    ana.do("take", piece="V")
    assert "not among those removed" in night.gm.refusal("let_in", seat=seat)


def test_nobody_is_let_in_under_a_name_that_has_been_taken_since(night):
    seat = night.join("Ana").viewer.seat.id
    night.gm.do("unseat", seat=seat)
    night.join("ana")
    assert night.gm.refusal("let_in", seat=seat) == "Ana is at the table already."


def test_a_player_gives_back_her_own_piece_only(night):
    ana, ben = night.join("Ana", "W"), night.join("Ben")
    for piece in ("W", "V", "nothing"):
        assert ben.refusal("give_back", piece=piece) == "That piece is not yours."
    ana.do("give_back", piece="W")
    assert "not your turn" in ana.refusal("end_turn")
    ben.do("take", piece="W")
    ben.do("end_turn")


def test_renewed_links_shut_out_the_old_ones_but_not_those_seated(night):
    ana = night.join("Ana", "W")
    night.gm.do("renew_links")
    assert "does not open" in night.guest.refusal("sit", name="Ben")
    assert "does not open" in night.screen.refusal("end_turn")
    ana.do("end_turn")
    assert night.turn == "V"


def claim(night, seat):
    return Person(night, night.guest.do("claim_seat", seat=seat)["key"])


def standing(person):
    try:
        return person.viewer.name
    except Refusal as refusal:
        return "waiting" if isinstance(refusal, Waiting) else "out"


def test_a_claimed_seat_changes_hands_only_with_the_gms_yes(night):
    old = night.join("Ana", "W")
    seat = old.viewer.seat
    refused, new, rival = (claim(night, seat.id) for _ in range(3))
    night.restart()
    assert [*map(standing, (old, refused, new, rival))] == ["Ana", *["waiting"] * 3]
    first, second, _ = (one["number"] for one in night.gm.view["claims"])
    assert new.refusal("end_turn").endswith(f"as Ana. Your number is {second}.")
    assert "claims" not in old.view | night.guest.view
    night.gm.do("answer_claim", number=first, grant=False)
    assert [*map(standing, (old, refused, new, rival))] == ["Ana", "out", "waiting", "waiting"]
    night.gm.do("answer_claim", number=second, grant=True)
    assert [*map(standing, (old, refused, new, rival))] == ["out", "out", "Ana", "out"]
    assert (new.viewer.seat.id, new.viewer.seat.pieces) == (seat.id, seat.pieces)
    assert "Nobody is waiting" in night.gm.refusal("answer_claim", number=second, grant=True)


def test_a_claim_is_withdrawn_by_its_own_key_alone(night):
    seat = night.join("Ana", "W").viewer.seat
    key = night.guest.do("claim_seat", seat=seat.id)["key"]
    real = claim(night, seat.id)
    stale, kept = night.gm.view["claims"]
    for given in (key, key, seat.key, str(kept["number"])):
        night.guest.do("withdraw_claim", key=given)
        assert night.gm.view["claims"] == [kept]
    assert "Nobody is waiting" in night.gm.refusal(
        "answer_claim", number=stale["number"], grant=True
    )
    night.gm.do("answer_claim", number=kept["number"], grant=True)
    assert (standing(Person(night, key)), standing(real)) == ("out", "Ana")


def test_claims_are_a_guests_and_few_and_go_with_their_seat_or_their_link(night):
    ana, bo = night.join("Ana", "W"), night.join("Bo", "V")
    assert "player link" in bo.refusal("claim_seat", seat=ana.viewer.seat.id)
    oldest, *others = (claim(night, ana.viewer.seat.id) for _ in range(MAX_SEATS + 1))
    assert (standing(oldest), {*map(standing, others)}) == ("out", {"waiting"})
    for_bo = claim(night, bo.viewer.seat.id)
    night.gm.do("unseat", seat=ana.viewer.seat.id)
    assert ({*map(standing, others)}, standing(for_bo)) == ({"out"}, "waiting")
    night.gm.do("renew_links")
    assert standing(for_bo) == "out"


def test_a_seats_link_is_renewed_by_its_player_or_the_gm(night):
    first = night.join("Ana", "W")
    seat = first.viewer.seat.id
    assert night.join("Bo", "V").refusal("renew_seat", seat=seat) == "Only the GM can do that."
    second = Person(night, first.do("renew_seat", seat=seat)["key"])
    assert [*map(standing, (first, second))] == ["out", "Ana"]
    third = Person(night, night.gm.do("renew_seat", seat=seat)["key"])
    assert [*map(standing, (first, second, third))] == ["out", "out", "Ana"]
