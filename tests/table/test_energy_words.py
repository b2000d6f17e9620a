"""What the log says of energy against things."""

import pytest

from tests.rules.naval.sea import Sea, ship
from tests.rules.playing import Encounter
from tests.tactics.test_casters import spell
from wideturn.rules.combat.damage import DamageKind, Wound, hurt
from wideturn.rules.engine.events import Hurt, Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.model.terms import Term
from wideturn.rules.turn.acts.casting import Cast
from wideturn.table.log.narration import Narrator


@pytest.mark.parametrize(
    ("id", "term"),
    [("W", ("Not halved: fire against a hull", 0)), ("o", ("Halved: fire against an object", -10))],
)
def test_the_sum_says_what_share_is_taken_and_cites_why(id, term):
    crate = {"id": "o", "x": 9, "y": 9, "hp": 50}
    play = Play(Encounter(objects=[crate]).board)
    hurt(play, "power", play.board.thing(id), Wound(DamageKind.FIRE, (Term("6d6", 19),)))
    (wound,) = (one for one in play.events if isinstance(one, Hurt))
    assert (wound.parts[-1], wound.rule) == (term, "energy")


def test_a_save_against_catching_fire_is_not_one_against_the_fireball():
    mage = {"id": "m", "aboard": "A", "powers": [spell("Fireball") | {"concentration": 30}]}
    sea = Sea(ship("A", 0, 0, speed=0), ship("B", 4, 0, crew=0), hands=[mage])
    x, y, width, height = sea["B"].hull
    sea.do(Cast("m", sea["m"].powers[0], (x + width // 2, y + height)), 19, 1, 20, 20)
    saves = [one.success for one in sea.events if isinstance(one, Tried) and one.subject == "B"]
    assert saves == [False, True]
    told = " ".join(one.text for one in Narrator(sea.board, str).lines(sea.events))
    assert "B takes 14 damage" in told
    assert "B saves" not in told
