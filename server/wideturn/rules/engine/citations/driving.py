"""Driving and turning."""

from wideturn.rules.engine.book import OURS, Citation, Rule, chapter_4

_DRIVING = chapter_4("Driving Vehicles, p. 173")
_WIDE = chapter_4("Optional Rule: Wide Turns, p. 174")
_SPEED_FIRST = "The driver names the amount before she rolls. The new speed applies at once."

CITATIONS: dict[str, Citation] = {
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
}
