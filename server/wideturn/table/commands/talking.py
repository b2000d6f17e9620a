"""Words and dice for the log. They change nothing, so they are no step to undo."""

from wideturn.rules.combat.saves import rollable
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Dice
from wideturn.rules.engine.events import Threw
from wideturn.rules.engine.formula import Formula, read_formula
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.terms import Term, terms
from wideturn.table.commands import messages
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.tending import require_own


def talk(draft: Draft, command: messages.Talking) -> None:
    if not (draft.viewer.is_gm or draft.viewer.seat):
        raise Refusal("forbidden", "Take a seat first.")
    if isinstance(command, messages.RollDice):
        _roll(draft, command)
        return
    # It stays one line, and cannot turn the log's text around.
    words = " ".join("".join(filter(_is_harmless, command.text)).split())
    if not words:
        raise Refusal("say", "Type something to say.")
    draft.say(f"{draft.viewer.name} says: “{words}”")


def _is_harmless(letter: str) -> bool:
    """The joiners hold emoji and some scripts together."""
    return letter.isprintable() or letter.isspace() or letter in "\u200c\u200d"


def _roll(draft: Draft, command: messages.RollDice) -> None:
    formula = read_formula(command.dice)
    name, bonus = _bonus(draft, command)
    bonus += terms(("Modifier", formula.bonus, formula.bonus))
    dice = formula.thrown(draft.throw) if command.shows is None else _typed(formula, command.shows)
    draft.events.append(Threw(Rule.DICE, command.id or "", draft.viewer.name, name, dice, bonus))


def _bonus(draft: Draft, command: messages.RollDice) -> tuple[str, tuple[Term, ...]]:
    """The save or the skill as her card spells it, and its terms."""
    if command.id is None:
        if command.bonus:
            raise Refusal("dice", "A save or a skill needs a creature to roll it.")
        return "", ()
    require_own(draft, command.id)
    board = draft.known.board
    creature = board.get(Creature, command.id)
    if not command.bonus:
        return "", ()
    known = rollable(board, creature)
    for name, bonus in known.items():
        if name.casefold() == command.bonus.strip().casefold():
            return name, bonus
    raise Refusal("dice", f"{creature.title} can roll {', '.join(known)}.")


def _typed(formula: Formula, shows: int) -> tuple[Term, ...]:
    match formula.dice:
        case [(1, Dice() as dice)]:
            if shows not in dice.totals:
                raise Refusal("dice", f"{dice} shows {dice.totals[0]} to {dice.totals[-1]}.")
            return (Term(f"{dice} (typed)".removeprefix("1" * (dice.number == 1)), shows),)
    raise Refusal("dice", "Real dice are typed one kind at a time, as in 2d6+3.")
