"""Dice as people write them, such as 2d6 + 1d4 − 1."""

import re
from typing import NamedTuple

from wideturn.rules.engine.dice import Dice, Throw
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.terms import Term

MAX_FORMULA = 80
"""Characters."""
MAX_DICE, MAX_SIDES, MAX_NUMBER = 100, 1000, 10_000

_PART = r"(?:(\d*)d(\d+|%)|(\d+))"
_WHOLE = re.compile(rf"[-+]?{_PART}(?:[-+]{_PART})*", re.ASCII)
_SIGNED = re.compile(rf"([-+]?){_PART}", re.ASCII)


class Formula(NamedTuple):
    dice: tuple[tuple[int, Dice], ...]
    """Each with its sign."""
    bonus: int

    def thrown(self, throw: Throw) -> tuple[Term, ...]:
        """Of several dice, the label has every face."""
        found = []
        for sign, dice in self.dice:
            faces = [throw(Dice(1, dice.sides)) for _ in range(dice.number)]
            several = f"{dice} ({', '.join(map(str, faces))})"
            found.append(Term(several if dice.number > 1 else f"d{dice.sides}", sign * sum(faces)))
        return tuple(found)


def read_formula(text: str) -> Formula:
    tidy = re.sub(r"\s*([-+])\s*", r"\1", re.sub("[−–]", "-", text.strip().lower()))
    if not _WHOLE.fullmatch(tidy) or "d" not in tidy:
        raise Refusal("dice", "Dice look like d20, 2d6+3 or 1d8+2d6−1.")
    dice, bonus = [], 0
    for mark, number, sides, flat in _SIGNED.findall(tidy):
        sign = -1 if mark == "-" else 1
        if flat:
            bonus += sign * int(flat)
        else:
            dice.append((sign, Dice(int(number or 1), 100 if sides == "%" else int(sides))))
    if sum(one.number for _, one in dice) > MAX_DICE or not all(one.number for _, one in dice):
        raise Refusal("dice", f"A roll has 1 to {MAX_DICE} dice.")
    if not all(2 <= one.sides <= MAX_SIDES for _, one in dice):
        raise Refusal("dice", f"A die has 2 to {MAX_SIDES:,} sides.")
    if abs(bonus) > MAX_NUMBER:
        raise Refusal("dice", f"A roll adds or takes off at most {MAX_NUMBER:,}.")
    return Formula(tuple(dice), bonus)
