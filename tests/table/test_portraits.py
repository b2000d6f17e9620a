"""A portrait, at a table that is in play."""

from functools import partial

from tests.files.samples import picture
from wideturn.files.pictures import portrait
from wideturn.table.commands.portraits import set_portrait

PORTRAIT = portrait(picture())


def test_it_can_come_in_mid_move_and_costs_later_moves_nothing(table):
    night = table("W W . a\nW W . .")
    ana = night.join("Ana", "a")
    night.gm.drive("accelerate")
    asked = night.gm.prompt["kind"]
    night.table.change(ana.key, partial(set_portrait, "a", PORTRAIT))
    assert (night.gm.prompt["kind"], ana.told) == (asked, ["Ana gives a a portrait."])

    night.gm.answer({})
    night.gm.do("harm", id="a", amount=1)
    *_, last = night.table.store.history(night.table.id, night.state.revision)
    assert b"webp" not in last.entry
    assert "webp" not in str(night.gm.patch)
    night.restart()
    assert night["a"].portrait == PORTRAIT
