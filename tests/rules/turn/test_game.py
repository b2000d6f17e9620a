import msgspec
import pytest

from tests.rules.drawing import DRIVER, draw
from tests.rules.playing import Encounter, edited, initiatives, rider
from wideturn.library.samples import SAMPLES
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.engine.events import Acted, Attacked, Hurt
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.course import Course
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Scene
from wideturn.rules.turn.acts.attacking import Strike, attack_offers
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.amending import alter
from wideturn.rules.turn.deeds import Drive, EndTurn
from wideturn.rules.turn.game import Pending, amend, answer, apply, new_game, resume
from wideturn.rules.turn.offers import offers, other_offers

ACCELERATE = Drive(Declaration(vehicle="W", action=Action.ACCELERATE))
STAB = Strike("a", "b", Attack(bonus=0, damage="1d4"))


def by_hand(game, deed, *values):
    """Each step, with the pending deed stored and read back in between."""
    steps = [apply(game, deed)]
    for value in values:
        game, _, _, question, *_ = steps[-1]
        pending = msgspec.json.decode(msgspec.json.encode(game.pending), type=Pending)
        steps.append(answer(game._replace(pending=pending), question, value))
    return steps


def test_answers_one_at_a_time_give_the_same_game_and_tell_each_event_once():
    at_once = Encounter("#\n.\nW\nW")
    steps = by_hand(at_once.game, ACCELERATE, 10, Course(), 1, 3, 10)
    at_once.do(ACCELERATE)
    assert steps[-1].game == at_once.game
    assert [event for step in steps for event in step.events] == at_once.events


def test_while_a_question_waits_only_what_leaves_the_move_alone_can_change():
    game = by_hand(Encounter("W . a\nW . .").game, ACCELERATE, 10)[-1].game

    def edit(id, **fields):
        thing = game.board.thing(id)
        return amend(game, lambda play: alter(play, thing, edited(thing, **fields)))

    assert edit("a", name="Ana").board.thing("a").name == "Ana"
    with pytest.raises(Refusal, match="under way"):
        edit(DRIVER, driving=0)
    with pytest.raises(Refusal, match="under way"):
        apply(game, EndTurn())


def overruled(game, deed, die):
    before = game.game
    game.do(deed, die)
    return game.take(resume(before._replace(pending=game.decision.otherwise), game.oracle))


@pytest.mark.parametrize(("die", "speed"), [(9, 25), (10, 0)])
def test_the_gm_overrules_a_driving_check_and_the_die_stays(die, speed):
    game = overruled(Encounter(), ACCELERATE, die)
    rolled = game.told(Acted)[0].rolled
    assert (game["W"].speed, rolled.die, rolled.overruled) == (speed, die, True)
    assert game.decision.success is bool(speed)


@pytest.mark.parametrize(("die", "hp"), [(9, 49), (10, 50)])
def test_the_gm_overrules_an_attack(die, hp):
    assert overruled(Encounter("a b"), STAB, die)["b"].hp == hp


def test_the_gm_overrules_a_leap():
    game = Encounter("W a\nW .", W={"speed": 30})
    assert overruled(game, Walk("a", 0, 1), 1)["a"].aboard == "W"


def test_a_threat_can_wait_for_its_second_die_and_be_overruled_meanwhile():
    game = Encounter("a b").game
    _, threat, _, dealt = by_hand(game, STAB, 20, 10, 8)
    assert (threat.question.purpose, dealt.events[0].amount) == ("attack", 8)
    missed = resume(game._replace(pending=threat.decision.otherwise))
    assert ([type(event) for event in missed.events], missed.question) == ([Attacked], None)


ODD_STATES = [
    draw(W={"hp": 0, "driver": None, "initiative": 7}),
    draw(W={"hp": 0, "driver": {"initiative": 7}}),
    draw(W={"hp": -50, "driver": {"initiative": 7}}, creatures=[rider()]),
    draw(W={"driver": {"hp": -1, "initiative": 7}}),
]


@pytest.mark.parametrize("board", ODD_STATES)
def test_a_wreck_or_an_empty_seat_keeps_its_last_drivers_initiative(board):
    assert new_game(board.scene()).board.thing("W").initiative == 7


@pytest.mark.parametrize(
    "scene", [*(sample() for sample in SAMPLES.values()), *(board.scene() for board in ODD_STATES)]
)
def test_a_scenes_round_trip_is_equal(scene):
    game = new_game(scene)
    assert new_game(read(msgspec.to_builtins(game.board.scene()), Scene)) == game


def test_a_whole_chase():
    bow = {"name": "Bow", "bonus": 5, "damage": "2d8", "range": 100}
    pulled = {"propulsion": ["pulled"], "team": [{"hp": 15}], "team_length": 1, "side": "Foes"}
    game = Encounter(
        """
        W W . X X
        W W . X X
        W W . X X
        . . . . .
        . . . . .
        . . . . .
        Y Y . . .
        Y Y . . .
        """,
        W={"speed": 25, "initiative": 20, "side": "Party", "driver": {"attacks": [bow]}},
        X={"speed": 25, "initiative": 15, "side": "Foes", "max_speed": 25, "propulsion": ["magic"]},
        Y={"speed": 25, **initiatives(Y=1)["Y"], **pulled},
        creatures=[rider("knight", initiative=10, side="Party", cmb=5, acrobatics=5)],
    )

    # The driver keeps it going, and then drops the pursuer's horse.
    shots = attack_offers(
        game.drive().board, game.game.clock, game[DRIVER], game["Y"], Attack(**bow)
    )
    game.do(next(shot.deed for shot in shots if shot.deed.part == "puller"), 10, 16)
    assert (game.told(Hurt)[0].amount, game["Y"].speed, game["Y's driver"].prone) == (16, 0, True)

    # The other wagon draws level. The knight leaps across, and gets hold of its driver.
    game.do(EndTurn()).drive()
    (boarding,) = other_offers(game.board, game.game.clock, game["knight"], game["X"])
    (seizing,) = offers(game.do(boarding.deed).board, game.game.clock, game["knight"])
    assert (game.turn, game.do(seizing.deed)["X"].grappler) == ("knight", "knight")
    assert game.turns(3) == "knight, Y's driver, W"

    # A round later he pins him. The wagon sits out his next turn, and then he drives on.
    game.drive("decelerate").drive().do(EndTurn()).do(seizing.deed)
    assert (game["X"].driver, game["X"].side, game["X"].y) == ("knight", "Party", -10)
    while game.game.clock.round < 4 or game.turn != "X":
        game.do(EndTurn())
    assert game.drive()["X"].y == -15
