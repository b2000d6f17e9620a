"""The citations of the naval rules."""

from wideturn.rules.engine.book import Citation, Rule
from wideturn.rules.engine.citations import cite
from wideturn.rules.model.variant import NAVAL


def _guide(key: str, title: str, section: str, text: str, ruling: str = "") -> str:
    source = f"Skull & Shackles Player's Guide, {section}"
    return cite(NAVAL.cites + key, Citation(title, source, text, ruling))


def _action(key: str, text: str, ruling: str = "") -> str:
    return _guide(key, NAVAL.actions[key], "Movement", text, ruling)


_action(
    "accelerate",
    "Success adds 30 ft to her speed and lets her swerve. Failure keeps the speed and holds her "
    "to a straight line. Sails double her top speed when she runs before the wind.",
    "With oars too, only the sails' share doubles, and into the wind it is 0.",
)
_HEAVE_TO = _action(
    "decelerate",
    "Success takes 30 ft off her speed. At 0 she still slides 1d4 sea squares. She may swerve "
    "either way.",
)
_action("keep_going", "She keeps her speed. Success lets her swerve.")
_HARD_OVER = _action(
    "turn",
    "Success lets her turn once: her stern takes the place of her bow. The roll has −5 at 60 ft, "
    "−10 at 90 ft and −20 from 120 ft.",
)
MAKE_WAY = _action(
    "make_way",
    "She moves as for Stay the Course. On a success, her total is the base DC of one foe's next "
    "sailing check.",
    "An opposed check has no DC, so it does not use that up.",
)
_action("reverse", "From rest, and for the pilot's whole turn, success backs her 30 ft.")
_action("uncontrolled", "She goes straight on, and loses 30 ft.", "She does not slide.")

RULES = _guide(
    "rules",
    "Ship-to-ship combat",
    "Size and Space",
    "A ship takes a row of 30-ft squares, and moves by them.",
    "Her people stand on 5-ft squares of the same board.",
)
IRONS = _guide(
    "irons",
    "In irons",
    "Movement",
    "Under sail alone and facing into the wind, she loses 30 ft as her turn begins.",
    "She can only turn, even at rest, or be uncontrolled at no further loss.",
)
AID = _guide(
    "aid",
    "Aiding the pilot",
    "Sailing Check",
    "A standard action and a DC 10 sailing check give the pilot +2. Only one can help.",
    "It goes to her next sailing check, which may be for the upper hand.",
)
UPPER_HAND = _guide(
    "upper_hand",
    "The upper hand",
    "Initiative and The Upper Hand",
    "As each round begins the pilots roll against each other, +2 for the one upwind. The winner "
    "shifts a sea square or makes a quarter turn, and again for each 5 of her margin. A ship "
    "with a broken hull, sails or oars cannot win it.",
    "She may mix shifts and turns, or decline, also at rest. In a turn her stern takes the place "
    "of her bow, so it gains her whole length. None may end on land or on another ship.",
)
PURSUIT = _guide(
    "pursuit",
    "Pursuit",
    "Evasion and Pursuit",
    "The pilot who wins two of three opposed checks has her way. If that is the pursuer, dice set "
    "the heading, the bearing, the distance and the wind, and both ships begin at 30 ft.",
)
RAMMING = _guide(
    "ramming",
    "Ramming a ship",
    "Ramming",
    "Her CMB and the pilot's modifier against the other's CMD. By 5 the damage doubles; by 10 "
    "the other stops too, and they are grappled. The rammer takes half unless she has a ram, "
    "which adds 2d8. She stops either way.",
    "The roll takes a run of at least one step. Her half is of the undoubled roll. Any other "
    "collision is a ram with no roll. No stop of a ship throws anyone. A ship at rest cannot "
    "dodge, and has −7 to her CMD as to her AC.",
)
SHEARING = _guide(
    "shearing",
    "Shearing",
    "Shearing",
    "A ship that runs the whole length of one under oars may roll her CMB and the pilot's "
    "modifier against its CMD. Success breaks its oars.",
)
BROADSIDE = _guide(
    "broadside",
    "Broadsides",
    "Attacks",
    "A bank fires with one roll, at a hull, sails or oars. A hit deals one engine's average "
    "damage times the engines.",
    "That is rounded down, and hardness counts once. A mishap or a critical hit is one engine's. "
    "A bank bears on a ship if any of her is within 45° of straight out from any part of its "
    "side, so also on one that lies off the bow or the stern. An engine fore or aft swivels to "
    "three sides: its own end, port and starboard.",
)
GRAPPLING = _guide(
    "grappling",
    "Grappling and boarding",
    "Grappling and Boarding",
    "It needs no roll if both pilots want it. Otherwise it is CMB and the pilot's modifier against "
    "CMD. In the next round the ships lie side by side, at rest. Cutting free is the same roll at "
    "−4.",
    "Their berths must touch. Boarders are flat-footed until their next turn. A swimmer between "
    "the hulls is shoved into the nearest open water.",
)
CROSSING = _guide(
    "crossing",
    "Crossing to another ship",
    "Grappling and Boarding",
    "Between hulls that touch and lie still, she just climbs across as part of her move. One who "
    "boards a foe's ship is flat-footed until her next turn; one who goes back to her own is not.",
    "A ship gives her +2 AC as cover from all who are not aboard it, so only a foe on the deck "
    "that she leaves gets an attack of opportunity. There are no Swim or Climb checks.",
)
FIRE = _guide(
    "fire",
    "Fire on board",
    "Fire",
    "A ship that takes fire damage catches fire unless she makes a Fortitude save, DC 10 + the "
    "damage. It deals 2d6 a round, whatever her hardness. Her crew can try a Reflex save to put "
    "it out, DC 15 + its rounds, and she is then uncontrolled for a move.",
    "It burns as each round ends. Anyone aboard can call the crew to it.",
)
CREW = _guide(
    "crew",
    "The crew",
    "Pilots and Crew",
    "Short of crew, the pilot has −10. With less than half, the ship cannot be sailed.",
    "An area kills the share of them that its squares are of the deck, if it would drop a common "
    "sailor. They make one save for all.",
)
BOARDED = _guide(
    "boarded",
    "The crew of a boarded ship",
    "Combat After Boarding",
    "The common sailors of both ships fight in the background, with no turns and no rolls. Only "
    "the fight with her officers is played, and whoever wins that wins the ship.",
    "That holds for a boarder who comes alone too. Her officers are the pieces of her side on the "
    "board. For sailors who do fight, the GM sets some down as creatures.",
)
PRIZE = _guide(
    "prize",
    "Taking a prize",
    "Combat After Boarding",
    "The crews fight in the background, and whoever wins the fight of the officers wins the ship "
    "as a prize. The beaten crew give up, however many they are, and make up the victor's losses.",
    "She is taken once her captain and other officers are down, or she strikes her colours. They "
    "are the creatures of her side who are aboard her, beside her or on a foe's deck.",
)
WIND = _guide(
    "wind",
    "The wind at sea",
    "Movement",
    "Under sail her top speed doubles when she faces the way that the wind blows. Facing into it "
    "under sail alone, she is in irons. The ship upwind has +2 for the upper hand.",
    "She slows to her top speed as her turn begins. With oars too, only the sails' share "
    "doubles, and into the wind it is 0.",
)
AT_SEA: dict[str, str] = {
    Rule.STANDARD_TURN: _HARD_OVER,
    Rule.SLIDE: _HEAVE_TO,
    Rule.WIND: WIND,
    Rule.GRAPPLE: GRAPPLING,
    Rule.STEPS: _guide(
        "steps",
        "Sailing",
        "Movement",
        "A ship moves her whole speed by 30-ft squares, forward or diagonally forward. Diagonals "
        "cost 30, 60, 30 ft, or 30 each if the table counts them all alike.",
    ),
    Rule.SUDDEN_STOP: _guide(
        "sudden_stop",
        "A ship stops short",
        "Ramming",
        "Her speed drops to 0 at once.",
        "No stop of a ship throws anyone, or hurts those aboard.",
    ),
    Rule.DAMAGE: _guide(
        "damage",
        "A damaged ship",
        "Damaging a Ship",
        "Below half her hit points she is broken: her pilot has −2, her top speed is halved, and "
        "she cannot win the upper hand. At 0 she is sinking.",
        "Her acceleration stays as it is. She is destroyed only once she has sunk.",
    ),
    Rule.PARTS: _guide(
        "parts",
        "Damaged sails, oars and helm",
        "Damaging a Ship",
        "Below half its hit points a part is broken, and at 0 destroyed. Broken sails or oars "
        "halve her top speed, and cost her the upper hand. A broken helm gives the pilot −10, and "
        "with none she cannot be steered.",
        "The speed is rounded down to a multiple of 30 ft, and is at least 30.",
    ),
    Rule.SINKING: _guide(
        "sinking",
        "Sinking",
        "Damaging a Ship",
        "At 0 hit points she goes down in 10 rounds, and a round sooner for each hit of more "
        "than 25.",
        "The rounds are counted off as each new round begins.",
    ),
}
"""What to cite for a ship on a berth, where the vehicle rules would say something else."""
INDIRECT = cite(
    "indirect_fire",
    Citation(
        "Indirect fire",
        "Ultimate Combat, chapter 3, Siege Engines",
        "A catapult rolls against its own DC, at −6 with no line of sight. Each miss at the same "
        "square adds +2, and a hit +10. A miss lands 1d4 squares off for each range increment, and "
        "hurts whatever is there.",
        "It is aimed at the middle of its target.",
    ),
)
AIMING = cite(
    "aiming",
    Citation(
        "The parts of a vehicle",
        "Ultimate Combat, chapter 4; Skull & Shackles Player's Guide, Attacks",
        "The hull is the vehicle itself: below half its hit points it is broken, and at 0 wrecked. "
        "Sails, oars and the helm have hit points of their own, and losing one cripples a ship "
        "without sinking her. A shot at the rudder or the wheels is a shot at the hull, at −10, "
        "for the most that its dice can show. A pilot adds her skill to the AC, but for the "
        "helm's. A hull at rest is 7 easier to hit; under the ship rules, sails and oars have an "
        "AC of their own, which stays.",
        "A broadside is one roll for the whole bank, and hardness comes off it once. Engine by "
        "engine, each shot is rolled and loses the hardness. The damage shown is after hardness, "
        "if that is known.",
    ),
)
