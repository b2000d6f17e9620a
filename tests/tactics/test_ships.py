from tests.rules.turn.test_ships import BANK, ships
from wideturn.rules.model.parts import PartName
from wideturn.rules.turn.acts.ships import CutFree, Fire, Grapple
from wideturn.rules.turn.deeds import EndTurn
from wideturn.tactics.outline import outline
from wideturn.tactics.propose import propose

SAILS = {"propulsion": ["air_current"], "parts": {"propulsion": {"kind": "sails", "max_hp": 100}}}
CHASE = {"tactic": {"kind": "alongside", "target": "X"}}
BOARDER = {"id": "b", "x": 1, "y": 1, "hp": 9, "aboard": "W", "side": "Navy", "tactic": "board"}


def test_it_fires_at_the_sails_and_then_grapples_for_its_boarders():
    game = ships(W=CHASE, X=SAILS, creatures=[BOARDER])
    assert (deed := propose(game.game).deed) == Fire("W", 0, "X", PartName.PROPULSION)
    assert propose(game.do(deed).game).deed == Grapple("W", "X")


def test_with_no_boarders_it_cuts_free():
    game = ships(W=CHASE | {"banks": [], "lashed_to": ["X"]})
    assert propose(game.game).deed == CutFree("W", "X")


def test_a_players_bank_is_left_to_her_though_she_has_a_tactic_for_hints():
    def fires(tactic, **how):
        manned = CHASE | {"banks": [BANK | {"gunner": "b"}]}
        game = ships(W=manned, creatures=[BOARDER | {"tactic": tactic}]).game
        return isinstance(propose(game, **how).deed, Fire)

    assert (fires("attack"), fires("attack", players=["b"])) == (True, False)
    assert (fires(None), fires(None, hint=True)) == (False, True)


def test_with_no_driver_it_fires_and_ends_its_turn():
    game = ships(W=CHASE | {"driver": None, "crew": 9}).do(EndTurn())
    assert isinstance(deed := propose(game.game).deed, Fire)
    assert propose(game.do(deed).game).deed == EndTurn()


def test_a_proposal_tells_of_no_ram_after_its_grapples():
    rammer = {"tactic": {"kind": "ram", "target": "X"}, "banks": []}
    game = ships(W=rammer, X={"max_hp": 100, "hp": 90}, creatures=[BOARDER]).game
    assert outline(game, propose(game), propose).text == "W throws grapples at X."
