"""The server's dice. They have no seed, so an undo cannot rewind them."""

import secrets

from wideturn.rules.engine.dice import Dice


def throw(dice: Dice) -> int:
    return sum(secrets.randbelow(dice.sides) + 1 for _ in range(dice.number))
