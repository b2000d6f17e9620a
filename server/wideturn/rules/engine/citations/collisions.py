"""Collisions, and what else damages a vehicle."""

from wideturn.rules.engine.book import OURS, Citation, Rule, chapter_4

CITATIONS: dict[str, Citation] = {
    Rule.OVERLAP: Citation(
        "Sharing squares",
        chapter_4("Vehicles in Combat"),
        "A vehicle may end its move in the squares of another.",
        "Whatever is under the rig when a move begins is not hit by that move's steps, so the two "
        "can pull apart. To hit it again, get clear and come back.",
    ),
    Rule.RAM: Citation(
        "Ramming",
        chapter_4("Vehicle Combat Maneuvers"),
        "A vehicle rams solid objects and anything of its size or larger. There is no check: the "
        "target takes the ramming damage and the vehicle takes half. A solid object that still "
        "stands stops it dead. A fitted ram spares the vehicle, except against solid objects.",
        "Hardness comes off all of it, the rammer's half too. A fitted ram also spares it the "
        "first solid object of a move.",
    ),
    Rule.OVERRUN: Citation(
        "Vehicular overrun",
        chapter_4("Vehicle Combat Maneuvers"),
        "Against a smaller target, roll the vehicle's CMB and the driver's modifier against its "
        "CMD. Success deals the ramming damage; by 5, twice the dice and a creature falls; by 10, "
        "a vehicle overturns. It provokes an attack of opportunity without Improved Overrun.",
        "On a failure nobody is hurt and the vehicle carries on. A loose object has CMD 5.",
    ),
    Rule.STEP_ASIDE: Citation(
        "Stepping aside",
        chapter_4("Vehicle Combat Maneuvers"),
        "An alert target may let an overrun pass, unless the vehicle is two sizes larger or its "
        "driver has Improved Overrun.",
        "It does not change squares, and is safe until the move ends.",
    ),
    Rule.BULL_RUSH: Citation(
        "Vehicular bull rush",
        chapter_4("Vehicle Combat Maneuvers"),
        "For a swift action, the driver pushes in place of overrunning: 5 ft, and 5 more for each "
        "5 by which she beats the CMD. By 5 she may deal the ramming damage too. A creature in the "
        "way is pushed in turn, at −4 for each.",
        "She pushes along the direction of travel, or to its left or right. The push ends before "
        "an object or a vehicle, and moves no more than ten at once.",
    ),
    Rule.OPPORTUNITY: Citation(
        "Attack of opportunity",
        chapter_4("Vehicle Combat Maneuvers"),
        "An overrun or a bull rush lets its target strike first, unless the driver has the "
        "Improved feat.",
        "She gets one a round, at any part or driver within her reach, and is asked once a move.",
    ),
    Rule.BALK: Citation(
        "A balking team",
        chapter_4("Vehicle Combat Maneuvers"),
        "Animals shy from a ram. The driver lets them swerve, reins in by up to twice the "
        "acceleration, or once a round forces them on with a DC 30 check.",
        "They balk once per target per move, never inside a turn, and not at what is hidden. "
        "Reining in causes no slide and no sudden stop.",
    ),
    Rule.TEAM: Citation(
        "The team in a ram",
        chapter_4("Vehicle Combat Maneuvers"),
        "When a ram hurts a pulled vehicle, each puller takes the vehicle's share and falls. A "
        "Reflex save against 10 + a tenth of the speed means half damage and no fall.",
        "Each saves once per target per move. One that falls brings a sudden stop, and the "
        "vehicle cannot be driven until the team is up.",
    ),
    Rule.CUT_LOOSE: Citation(
        "Cutting a puller loose",
        OURS,
        "It takes a standard action within reach, and no roll.",
        "With part of its team the propulsion is broken. With none, the vehicle can only coast.",
    ),
    Rule.DAMAGE: Citation(
        "Damage",
        chapter_4("Damaging a Vehicle"),
        "Below half its hit points a vehicle is broken, with half its maximum speed and "
        "acceleration. At 0 it is wrecked, and at minus its squares destroyed.",
        "Breaking mid-move does not shorten that move. Being wrecked is a sudden stop.",
    ),
    Rule.PARTS: Citation(
        "Damaged parts",
        chapter_4("Propulsion Devices and Driving Devices"),
        "Below half its hit points a part is broken, and at 0 destroyed. Broken propulsion halves "
        "speed and acceleration, and losing it is a sudden stop. A broken driving device adds 10 "
        "to the DC, and with none the vehicle cannot be driven.",
        "Sails count only while the vehicle is under sail.",
    ),
    Rule.SINKING: Citation(
        "Sinking",
        chapter_4("Damaging a Vehicle"),
        "A wrecked ship goes down in 10 rounds, and a round sooner for each further hit.",
        "The rounds are counted off as each new round begins.",
    ),
    Rule.FALLING: Citation(
        "Falling",
        chapter_4("Damaging a Vehicle"),
        "A wrecked air vehicle drops by half its maximum speed each round. So does an overturned "
        "one, unless its driver makes a DC 25 Fly check at once.",
        "That is its undamaged maximum, and she rolls with her driver's modifier. When it lands, "
        "it and all aboard take the whole fall.",
    ),
    Rule.SUDDEN_STOP: Citation(
        "A sudden stop",
        chapter_4("Sudden Stops"),
        "Everyone aboard is thrown forward by half the speed and takes 1d6, with 1d6 more for "
        "each square that a solid object cuts off, then falls prone without a DC 20 Reflex save.",
        "Half the speed is in feet, rounded down to squares. At speed 0 nobody is thrown.",
    ),
    Rule.HAZARD: Citation(
        "Hazards",
        OURS,
        "Whatever is there when one is placed, or enters it, makes its save, once a move. "
        "Pullers save one by one.",
        "A puller that trips or is held, or a vehicle that is held, means a sudden stop. The held "
        "save again each turn, for no action: that stands for each spell's own way out, such as "
        "the standard action and the check that the book's web takes.",
    ),
    Rule.CARGO: Citation(
        "Cargo",
        OURS,
        "Anyone who can reach a loose object on her deck can push it off, as a move action.",
        "It falls as she would if she got off, and lands on the nearest free ground.",
    ),
    Rule.SIEGE: Citation(
        "Siege engines",
        "Ultimate Combat, chapter 3, Siege Engines",
        "Each engine makes its own attack. A natural 1 breaks it: −2 to hit and to damage. A "
        "broken cannon misfires on 1 to 5, and explodes: all in its blast take its damage, or "
        "half on a DC 20 Reflex save.",
        "A bank bears within 45° of straight out from its side. It fires on its vehicle's turn, "
        "and then spends some rounds loading and aiming. It needs a crew or a gunner. A blast "
        "spreads from the middle of the bank's side. Under the naval rules, anyone aboard can fire "
        "it on her own turn, and any engine fore or aft swivels to three sides: its own end, port "
        "and starboard. Otherwise only a catapult does.",
    ),
    Rule.GRAPPLE: Citation(
        "Grappling ships",
        OURS,
        "Within 30 ft, once a turn: CMB and the driver's modifier against the other's CMD. Both "
        "halt side by side. Cutting free is the same roll at −4.",
        "A wreck or a push also parts them.",
    ),
}
