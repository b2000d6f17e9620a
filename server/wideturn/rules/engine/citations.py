"""For each rule: our words for it, its place in the book, and our ruling."""

from wideturn.rules.engine.book import Citation, Rule


def chapter_4(section: str) -> str:
    return f"Ultimate Combat, chapter 4, {section}"


_DRIVING = chapter_4("Driving Vehicles, p. 173")
_WIDE = chapter_4("Optional Rule: Wide Turns, p. 174")
OURS = "Not in the book"
_SPEED_FIRST = "The driver names the amount before she rolls. The new speed applies at once."

BOOK: dict[str, Citation] = {
    Rule.CHECK: Citation(
        "The driving check",
        _DRIVING,
        "Roll a d20 and add the driving skill or Wisdom. The DC starts at 20 in combat and at 5 "
        "outside it. Neither a 1 nor a 20 decides it.",
        "Exactly half a crew is enough to drive.",
    ),
    Rule.ACCELERATE: Citation(
        "Accelerate",
        _DRIVING,
        "Success adds up to the vehicle's acceleration to its speed and lets it swerve. Failure "
        "keeps the speed and holds it to a straight line.",
        _SPEED_FIRST,
    ),
    Rule.DECELERATE: Citation(
        "Decelerate",
        _DRIVING,
        "Success takes up to the vehicle's acceleration off its speed; failure takes nothing off. "
        "It may swerve in both cases.",
        _SPEED_FIRST,
    ),
    Rule.KEEP_GOING: Citation(
        "Keep It Going",
        _DRIVING,
        "The vehicle holds its speed. Success lets it swerve; failure holds it to a straight line.",
        "A driver who only wants to go straight need not roll.",
    ),
    Rule.TURN: Citation(
        "Turn",
        _DRIVING,
        "Success allows one quarter turn during the move; it may swerve in both cases. At two, "
        "three and four times the acceleration, the DC rises by 5, 10 and 20.",
        "Those multiples mean “at least”. A stopped vehicle cannot turn. The driver chooses the "
        "side once she has rolled, or does not turn at all.",
    ),
    Rule.REVERSE: Citation(
        "Reverse",
        _DRIVING,
        "From a standstill, success backs the vehicle up, straight or swerving. On a failure it "
        "stays put.",
        "It covers 5 ft to half its acceleration, counts as at rest, and does not slide.",
    ),
    Rule.UNCONTROLLED: Citation(
        "Uncontrolled",
        _DRIVING,
        "With nobody driving, the vehicle goes straight on. Muscle power loses its acceleration "
        "in speed and a current loses 10 ft; engines and magic lose nothing.",
        "Several currents lose 10 ft once. Its manoeuvres get no driver's modifier and no feats.",
    ),
    Rule.MAGIC: Citation(
        "Magic propulsion",
        _DRIVING,
        "The driver spends the action, rolls nothing, and succeeds.",
    ),
    Rule.MISFIRE: Citation(
        "Fickle engines",
        chapter_4("Propulsion and Driving Checks"),
        "A natural 1 by a driver who uses Wisdom or an untrained skill breaks an alchemical "
        "engine, which halves maximum speed and acceleration.",
        "The vehicle slows to its new maximum before the action takes effect.",
    ),
    Rule.SLIDE: Citation(
        "The inertia slide",
        _DRIVING,
        "A vehicle that slows to 0 still slides 1d4 × 5 ft. Expert Driver takes 10 ft off.",
        "An uncontrolled vehicle slides too, straight and without the feat.",
    ),
    Rule.STEPS: Citation(
        "Moving",
        chapter_4("Vehicle Facing and Movement"),
        "A vehicle moves its whole speed, square by square, forward or diagonally forward. "
        "Diagonals cost 5, 10, 5, 10 ft and cannot cut a solid corner. Steep inclines cost double.",
        "A step costs double if any square of the rig ends on difficult ground. Distance that "
        "cannot pay for a straight step is lost.",
    ),
    Rule.STANDARD_TURN: Citation(
        "The standard turn",
        chapter_4("Turning a Vehicle"),
        "The vehicle is lifted and set down across its old front edge. It meets only what is in "
        "its new squares.",
        "It ends next to its old place, with no square in common. Turning is free.",
    ),
    Rule.WIDE_TURN: Citation(
        "The wide turn",
        _WIDE,
        "The vehicle sweeps a square as wide as it is long, ahead of it and toward the turn. It "
        "meets everything there once, in the driver's order, at −10 on overruns and bull rushes, "
        "even after it is wrecked.",
        "It ends along the far edge of the square, and the move ends there unless the table "
        "drives on. A target of its own size is rammed.",
    ),
    Rule.RESTING_PLACE: Citation(
        "The resting place",
        _WIDE,
        "When a wide turn ends in a wreck or a sudden stop, the GM says where the vehicle lies.",
        "It must fit in the area, face the old or the new way, and be clear of solid objects, "
        "with a way there that is as wide as the vehicle. Failing that, the vehicle never leaves "
        "its place.",
    ),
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
    Rule.DAMAGE: Citation(
        "Damage",
        chapter_4("Damaging a Vehicle"),
        "Below half its hit points a vehicle is broken, with half its maximum speed and "
        "acceleration. At 0 it is wrecked, and at minus its squares destroyed.",
        "Breaking mid-move does not shorten that move. Being wrecked is a sudden stop.",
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
    Rule.REINS: Citation(
        "Taking control",
        chapter_4("Vehicles in Combat"),
        "Handing over is a free action; with nobody driving it takes a driving check. The vehicle "
        "then moves on the new driver's turns, but not on her first.",
        "The driving space is not tracked: anyone aboard may take over.",
    ),
    Rule.WALK: Citation(
        "On foot",
        "Core Rulebook, chapter 8, Movement",
        "A square is 5 ft, and diagonals cost 5, 10, 5, 10 ft. Difficult ground costs 5 more.",
        "She stands up, and takes the shortest way round anything solid. Each stretch of her speed "
        "is a move action. With no way round she climbs, and the GM says what that takes.",
    ),
    Rule.JUMP: Citation(
        "Leaping on and off",
        chapter_4("Vehicles in Combat"),
        "The Acrobatics DC is the gap in feet, doubled with no run-up, and 5 more for each 30 ft "
        "between the two speeds, or part of it. One who misses by 4 or less hangs on with a DC 20 "
        "Reflex save. Getting off is a fall of the altitude, and 10 ft for each 30 ft of speed. "
        "It deals 1d6 for each 10 ft; a DC 15 Acrobatics check takes off 10 ft, and deep water 20.",
        "No gap counts as less than 5 ft. She walks to the edge first, and has a run-up on foot or "
        "on a deck of 15 ft. One who hangs on is aboard and prone. All damage is lethal.",
    ),
    Rule.ACTIONS: Citation(
        "A whole turn",
        "Core Rulebook, chapter 8, Actions in Combat",
        "A turn has a standard, a move and a swift action, and the standard one can be a second "
        "move. A second attack makes it a full attack, which takes the move action too.",
        "The table does not know every feat, so a deed that the turn cannot pay for can be done "
        "anyway, and the log says so. Only the one driving action a turn is enforced.",
    ),
    Rule.ATTACK: Citation(
        "Attacks",
        chapter_4("Attacks against Vehicles"),
        "Each range increment after the first is −2. A vehicle adds its driver's modifier to its "
        "AC. Cover is +2 aboard a vehicle, and +4 behind something solid. Wheels are hit at −10, "
        "for the most that the dice can show. Ranged weapons deal half to objects, and hardness "
        "comes off after that. Sails and dirigibles take double from fire and acid. Damage "
        "reduction comes off a weapon's damage unless it is overcome, and resistance off each "
        "energy.",
        "Propulsion has the hull's AC, and an object AC 5. Only a siege engine scores a critical "
        "hit on a hull, propulsion or a driving device.",
    ),
    Rule.FULL_ATTACK: Citation(
        "A full attack",
        "Core Rulebook, chapter 8, Full-Round Actions",
        "For her standard and her move action she makes every blow of one routine. An extra "
        "attack, as from haste, repeats the first blow.",
        "The extra one comes last. When the target drops, the other blows wait for another.",
    ),
    Rule.CONDITION: Citation(
        "Conditions",
        "Core Rulebook, appendix 2, Conditions",
        "Each changes some figures, or takes some of a turn. Different ones add up.",
        "Whoever cannot act as her turn comes loses it, though she may still try a save.",
    ),
    Rule.EFFECT: Citation(
        "Effects",
        "Core Rulebook, chapter 9, Combining Magic Effects",
        "Penalties add up, and so do dodge bonuses and those of no type. Of any other type only "
        "the highest counts. An effect ends just before the place in the order where it began.",
        "A printed figure holds no typed bonus. Of two effects of one name, the later counts.",
    ),
    Rule.CARGO: Citation(
        "Cargo",
        OURS,
        "Anyone who can reach a loose object on her deck can push it off, as a move action.",
        "It falls as she would if she got off, and lands on the nearest free ground.",
    ),
    Rule.PARTS: Citation(
        "Damaged parts",
        chapter_4("Propulsion Devices and Driving Devices"),
        "Below half its hit points a part is broken, and at 0 destroyed. Broken propulsion halves "
        "speed and acceleration, and losing it is a sudden stop. A broken driving device adds 10 "
        "to the DC, and with none the vehicle cannot be driven.",
        "Sails count only while the vehicle is under sail.",
    ),
    Rule.OPPORTUNITY: Citation(
        "Attack of opportunity",
        chapter_4("Vehicle Combat Maneuvers"),
        "An overrun or a bull rush lets its target strike first, unless the driver has the "
        "Improved feat.",
        "She gets one a round, at any part or driver within her reach, and is asked once a move.",
    ),
    Rule.CUT_LOOSE: Citation(
        "Cutting a puller loose",
        OURS,
        "It takes a standard action within reach, and no roll.",
        "With part of its team the propulsion is broken. With none, the vehicle can only coast.",
    ),
    Rule.MODE: Citation(
        "Changing propulsion",
        chapter_4("Propulsion and Driving Checks"),
        "Some vehicles can be propelled in more than one way, each with its own figures.",
        "The driver switches at the start of her turn, at a speed that the new mode allows.",
    ),
    Rule.ALTITUDE: Citation(
        "Climbing and diving",
        chapter_4("Air Vehicles"),
        "Climbing halves the distance moved, and diving can double it. Neither changes the speed.",
        "It changes altitude as the move begins, by no more than the distance it moves, and meets "
        "only what is within 10 ft of it.",
    ),
    Rule.MOUNT: Citation(
        "Mounts",
        "Core Rulebook, chapter 8, Mounted Combat",
        "A rider shares her mount's space and turn. She shoots at −4 once it has gone more than "
        "its speed, and at −8 past double. If it falls, a DC 15 Ride check spares her 1d6.",
        "For a leap, its speed is the distance that it went on its latest turn.",
    ),
    Rule.WIND: Citation(
        "Wind",
        chapter_4("Propulsion and Driving Checks"),
        "What only the wind drives is at its fastest with the wind behind it.",
        "On any other heading its maximum speed is halved. It slows to that as its turn begins.",
    ),
    Rule.CURRENT: Citation(
        "Water current",
        chapter_4("Propulsion and Driving Checks"),
        "A boat that heads down a current can go as fast as the water, and accelerates by 30 ft."
        " One with no other propulsion can go no other way.",
        "It has the current under its middle as its turn begins, and slows then if it has left it.",
    ),
    Rule.GROUND: Citation(
        "Land and water",
        OURS,
        "A boat stops short of land, and a land vehicle short of deep water. It is a sudden stop.",
        "Both can cross shallows. A vehicle that starts on the wrong ground moves freely.",
    ),
    Rule.POWER: Citation(
        "Spells and other powers",
        "Core Rulebook, chapter 9, Magic",
        "On anything that moves, a spell takes a concentration check: DC 10 + its level, or 15 + "
        "its level at 60 ft or more. Its dice are rolled once. Then each victim has her spell "
        "resistance, her save, and her resistances.",
        "An area is as tall as it is wide, and stops at what is solid. Those aboard have +1 "
        "Reflex against what comes from outside. Sails take it with the hull, on the same save.",
    ),
    Rule.FLIGHT: Citation(
        "Flying and swimming",
        OURS,
        "Each 5 ft of climb costs 5 ft more, and a dive nothing. A flyer lands on a deck, or "
        "leaves one, with no roll. She falls when she cannot act.",
        "In deep water, one with no swim speed goes at a quarter of her speed.",
    ),
    Rule.HAZARD: Citation(
        "Hazards",
        OURS,
        "Whatever is there when one is placed, or enters it, makes its save, once a move. "
        "Pullers save one by one.",
        "A puller that trips or is held, or a vehicle that is held, means a sudden stop. The held "
        "save again each turn.",
    ),
    Rule.SIEGE: Citation(
        "Siege engines",
        "Ultimate Combat, chapter 3, Siege Engines",
        "Each engine makes its own attack. A natural 1 breaks it: −2 to hit and to damage. A "
        "broken cannon misfires on 1 to 5, and explodes: all in its blast take its damage, or "
        "half on a DC 20 Reflex save.",
        "A bank bears within 45° of straight out from its side. It fires on its vehicle's turn, "
        "and then spends some rounds loading and aiming. It needs a crew or a gunner. A blast "
        "spreads from the middle of the bank's side.",
    ),
    Rule.GRAPPLE: Citation(
        "Grappling ships",
        OURS,
        "Within 30 ft, once a turn: CMB and the driver's modifier against the other's CMD. Both "
        "halt side by side. Cutting free is the same roll at −4.",
        "A wreck or a push also parts them.",
    ),
    Rule.INITIATIVE: Citation(
        "Initiative",
        chapter_4("Vehicles in Combat"),
        "A vehicle acts on the turn of its driver, or of whoever drove it last. If she delays or "
        "readies, it runs uncontrolled until it halts or someone else takes over. In combat, "
        "everyone is flat-footed until her first turn, unless she has uncanny dodge.",
        "A tie goes to the higher modifier, then to a roll-off. Everyone acts once a round, "
        "however the order changes.",
    ),
    Rule.RACE: Citation(
        "Laps",
        OURS,
        "Laps are counted at the finish line.",
        "A lap ends when the middle of the rig's front edge is over the line.",
    ),
    Rule.GOAL: Citation(
        "The goal",
        OURS,
        "The table judges the goal after each deed.",
        "A vehicle is stopped when it stands still and its side cannot drive it on.",
    ),
    Rule.TACTIC: Citation(
        "Tactics",
        OURS,
        "A piece with a tactic plans ahead and weighs the dice, but sees none in advance. Only the "
        "GM is told its reasons.",
    ),
    Rule.GM: Citation("The GM's call", OURS, "The GM may change anything, and take it back."),
    Rule.CARD: Citation(
        "A player's own card",
        OURS,
        "A player keeps the hit points, conditions and effects of her own pieces, and may correct "
        "a mistapped die until the next thing happens. The GM can undo any of it.",
    ),
    Rule.DICE: Citation(
        "Dice in the log",
        OURS,
        "A save or a skill counts her conditions and effects. The GM says what comes of it.",
    ),
}


def cite(key: str, citation: Citation) -> str:
    """Adds a rule that only one act plays. Log lines store its key."""
    assert key not in BOOK, f"Two rules are called {key}."
    BOOK[key] = citation
    return key
