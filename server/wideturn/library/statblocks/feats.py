"""Each feat and ability is played, is in the printed figures already, or is not played."""

import re

from msgspec.structs import replace

from wideturn.library.statblocks.sheet import Sheet, up_to
from wideturn.library.statblocks.skills import feat_list
from wideturn.library.statblocks.text import fitted, items, letters, outside_brackets, pattern
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import MAX_UNPLAYED, Creature

_END = pattern(r"special (?:abilities|qualities)|ecology|environment|possessions|equipment")
_MARK = re.compile(r"(?<=[a-z)]) ?(?:B|M|APG|ACG|ARG|U[CMIW])+\b")
"""Of a bonus feat, or of its book."""
_LONGEST = 6
"""In words, outside its brackets. More is prose."""
_IN_THE_FIGURES = re.compile(
    r"(?:greater)?(?:weapon(?:focus|specialization)|spell(?:focus|penetration)|shieldfocus)"
    r"|(?:improved|greater)?(?:twoweapon|multiweapon)fighting|twoweapondefense|doubleslice"
    r"|improved(?:initiative|critical|natural|channel|unarmedstrike)|weapon(?:finesse|training)"
    r"|toughness|dodge|ironwill|greatfortitude|lightningreflexes|multiattack|abilityfocus"
    r"|agilemaneuvers|defensivecombattraining|skillfocus|intimidatingprowess|rapidshot"
    r"|acrobatic$|alertness|animalaffinity|athletic|deceitful|defthands|magicalaptitude"
    r"|persuasive|selfsufficient|stealthy|extra(?:channel|layonhands)"
    r"|fleet$|fastmovement|armou?rtraining|acbonus|[a-z]{0,20}proficiency"
)
"""By their letters. Rapid Shot has a switch unless the printed routine holds it."""


def feat_names(sheet: Sheet) -> list[str]:
    found = []
    for item in items(up_to(_END, feat_list(sheet))):
        sentence_end = re.search(r"(?<=[a-z_]{3})\. ", outside_brackets(item))
        name = _MARK.sub("", item[: sentence_end and sentence_end.start()])
        words = outside_brackets(name).replace("_", "").split()
        found.append(" ".join(words[:2]) if len(words) > _LONGEST else name)
        if sentence_end or len(words) > _LONGEST:
            break
    return [one for one in found if letters(one) not in ("", "none")]


def accounted(sheet: Sheet, creature: Creature) -> Creature:
    """With all that has been left on the sheet, and that she does not play after all."""
    named = [*creature.feats, *(one.name for one in creature.switches)]
    named += ["evasion", f"{creature.evasion} evasion"] * bool(creature.evasion)
    named += ["uncanny dodge"] * (Condition.FLAT_FOOTED in creature.immune)
    if any(one.pool == "channel" for one in creature.powers):
        named += ["selective channeling", "selective channel"]
    played = {letters(one) for one in named}
    # A flurry is printed both as a special attack and as an attack.
    blows = {letters(one.name) for one in creature.attacks}
    included = []

    def is_unplayed(one: str) -> bool:
        name = letters(one.partition("(")[0])
        # In text of one letter case, a bonus feat's mark looks like the name's last letter.
        if {name, name.removesuffix("b")} & played or letters(one) in blows:
            return False
        if _IN_THE_FIGURES.match(name):
            included.append(fitted(one))
            return False
        return True

    sheet.keep_only(is_unplayed)
    return replace(creature, unplayed=sheet.unplayed, included=tuple(included[:MAX_UNPLAYED]))
