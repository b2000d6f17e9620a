"""The board keeps two thirds of a laptop's height and half of a phone's, even with a hint."""

import pytest
from playwright.sync_api import expect

from e2e.client import Client

LEAST = {"laptop": 2 / 3, "phone": 1 / 2}
TURNS = (
    ("market-corner", "wagon"),
    ("stagecoach-robbery", "ilka"),
    ("harbour-ram", "keelboat"),
    ("sky-chase", "airship"),
)
_SHARE = "document.querySelector('.clearing').getBoundingClientRect().height / innerHeight"


@pytest.mark.parametrize("device", LEAST)
def test_a_turn_leaves_the_board_its_share(server, person, device):
    player, shares = person(device), {}
    for sample, piece in TURNS:
        link = server.new_table(sample)
        seat = Client(link).seat("Ann", piece)
        Client(link).do("give_turn", turn=piece)
        player.open(seat)
        expect(player.dock.locator(".vitals")).to_be_visible()
        expect(player.button("Fireball" if piece == "ilka" else "Hold course")).to_be_visible()
        shares[piece] = player.page.evaluate(_SHARE)
        player.press("Hint")
        expect(player.button("Do that")).to_be_visible()
        shares[f"{piece}, with a hint"] = player.page.evaluate(_SHARE)
    assert {turn: share for turn, share in shares.items() if share < LEAST[device]} == {}
