from tests.rules.drawing import Turn, draw
from wideturn.rules.combat.damage import heal, hurt, impact
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import BeganToFall, ChangedState, Dropped, Sank
from wideturn.rules.model.terms import Term
from wideturn.rules.turn.timers import pass_round


def hit(turn, damage):
    if damage < 0:
        heal(turn, Rule.GM, turn["W"], Term("A repair", -damage))
    else:
        hurt(turn, Rule.GM, turn["W"], impact(Term("A boulder", damage)))


def wreck(**figures):
    turn = Turn(draw(W=figures))
    hit(turn, 100)
    return turn


def test_below_half_its_hit_points_a_vehicle_is_broken_and_slows():
    turn = Turn(draw(W={"speed": 80, "hardness": 5}))
    hit(turn, 55)
    assert (turn["W"].state, turn["W"].speed) == ("damaged", 80)
    hit(turn, 6)
    assert (turn["W"].state, turn["W"].speed, turn["W"].thrust) == ("broken", 50, 10)


def test_a_wrecked_ship_sinks_in_10_rounds():
    turn = wreck(travels="water")
    for _ in range(9):
        pass_round(turn)
    assert (turn["W"].state, turn["W"].sinks_in) == ("wrecked", 1)
    pass_round(turn)
    assert (turn["W"].state, turn.happenings[-1]) == ("destroyed", Sank)


def test_each_further_hit_takes_a_round_off_and_a_repair_ends_the_sinking():
    turn = wreck(travels="water")
    hit(turn, 1)
    assert turn["W"].sinks_in == 9
    hit(turn, -2)
    assert turn["W"].sinks_in is None


def test_a_wrecked_flyer_falls_at_half_its_maximum_speed():
    turn = wreck(travels="air", altitude=70)
    for _ in range(3):
        pass_round(turn)
    assert turn.happenings == [ChangedState, BeganToFall, Dropped, Dropped]
    assert [event.altitude for event in turn.events[-2:]] == [20, 0]


def test_a_wrecked_wagon_stays_as_it_is():
    turn = wreck()
    pass_round(turn)
    assert turn.happenings == [ChangedState]
