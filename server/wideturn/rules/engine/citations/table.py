"""The order of play, goals, and what people do at a table."""

from wideturn.rules.engine.book import OURS, Citation, Rule, chapter_4

CITATIONS: dict[str, Citation] = {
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
        "A lap ends when the middle of the rig's front edge is over the line. A line that "
        "starts from a wall runs on past its open end, so that a lap goes round that wall.",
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
        "GM is told its reasons. A boarder leaps only if her chance is at least even. The DC "
        "rises by 5 for each 30 ft between the vehicle's speed and her own, which in the saddle is "
        "the length of her mount's latest move, however little ground a turn has gained.",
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
