"""The feats and the rage that a creature turns on and off, at her level."""

from wideturn.library import effects
from wideturn.library.statblocks.marks import BASE_ATTACK, COUNT, HP, SIGNED
from wideturn.library.statblocks.sheet import Sheet, whole
from wideturn.library.statblocks.text import letters, pattern
from wideturn.rules.model.attack import Attacks
from wideturn.rules.model.effect import Effect

_BASE_ATTACK = pattern(rf"{BASE_ATTACK}({SIGNED})")
_HIT_DICE = pattern(rf"{HP}{COUNT}(?: each)? ?\((\d{{1,2}}) ?(?:d|HD)")
_RAGE = pattern(r"\b(?:blood)?rage ?\(\d{1,3} ?rounds")
_STRONGER = pattern(r"\b(greater|mighty) (?:blood)?rage\b")
_RAGING = pattern(r"\d (?:blood)?rage[,;)]|when not (?:blood)?raging")
_TWO_HANDED = pattern(
    r"great ?(?:sword|axe|club)|falchion|heavy flail|scythe|earth ?breaker|curve blade|nodachi"
    r"|glaive|guisarme|halberd|ranseur|bardiche|lucerne|longspear|\bspear|tetsubo|two.handed"
)
_RAGES = {"": 2, "greater": 3, "mighty": 4}
_MOST_BASE_ATTACK = 100


def switches(sheet: Sheet, feats: str, attacks: Attacks) -> tuple[Effect, ...]:
    """`feats` are their letters. What the printed figures hold already gets no switch."""
    melee = next((one for one in attacks if not one.range), None)
    two_handed = bool(melee and _TWO_HANDED.search(melee.name))
    printed = _BASE_ATTACK.search(sheet.text)
    base = min(max(whole(printed[1]), 0), _MOST_BASE_ATTACK) if printed else 0
    usual = [
        effects.power_attack(base, two_handed),
        effects.deadly_aim(base),
        effects.combat_expertise(base),
    ]
    found = [one for one in usual if letters(one.name) in feats]
    if found and not printed:
        sheet.doubt(
            "switches", f"No base attack bonus was found, so {found[0].name} is at its least."
        )
    doubled = any(one.range and one.again[:1] == (one.bonus,) for one in attacks)
    if "rapidshot" in feats and not doubled:
        found.append(effects.EFFECTS["Rapid Shot"])
    if _RAGE.search(sheet.text) and not _RAGING.search(sheet.block.source):
        found.append(_rage(sheet.text, two_handed))
    return tuple(found)


def as_unplayed(special: str) -> str:
    """Of a rage, only the counting is left to its player."""
    return f"the count of {special}" if _RAGE.match(special) else special


def _rage(text: str, two_handed: bool) -> Effect:
    strength = max(_RAGES[word.lower()] for word in ("", *_STRONGER.findall(text)))
    dice = _HIT_DICE.search(text)
    return effects.rage(strength, int(dice[1]) if dice else 0, two_handed)
