"""What creatures do and suffer."""

from wideturn.rules.engine.book import OURS, Citation, Rule, chapter_4

CITATIONS: dict[str, Citation] = {
    Rule.ACTIONS: Citation(
        "A whole turn",
        "Core Rulebook, chapter 8, Actions in Combat",
        "A turn has a standard, a move and a swift action, and the standard one can be a second "
        "move. A second attack makes it a full attack, which takes the move action too.",
        "The table does not know every feat, so a deed that the turn cannot pay for can be done "
        "anyway, and the log says so. Only the one driving action a turn is enforced.",
    ),
    Rule.WALK: Citation(
        "On foot",
        "Core Rulebook, chapter 8, Movement",
        "A square is 5 ft, and diagonals cost 5, 10, 5, 10 ft. Difficult ground costs 5 more.",
        "She stands up, and takes the shortest way round standing foes and anything solid. Each "
        "stretch of her speed is a move action. With no way round she tumbles through a foe, or "
        "climbs, and the GM says what a climb takes. "
        "Swimming, and climbing aboard from the water, take no check.",
    ),
    Rule.JUMP: Citation(
        "Leaping on and off",
        chapter_4("Vehicles in Combat"),
        "The Acrobatics DC is the gap in feet, doubled with no run-up, and 5 more for each 30 ft "
        "between the two speeds, or part of it. One who misses by 4 or less hangs on with a DC 20 "
        "Reflex save. Getting off is a fall of the altitude, and 10 ft for each 30 ft of speed. "
        "It deals 1d6 for each 10 ft; a DC 15 Acrobatics check takes off 10 ft, and deep water 20.",
        "No gap counts as less than 5 ft. She walks to the edge first, and has a run-up on foot or "
        "on a deck of 15 ft. A mount's speed is the length of its latest move, but one that "
        "starts a turn beside a vehicle at rest has been reined in, and its rider climbs across. "
        "One who hangs on is aboard and prone. All damage is lethal. "
        "One who falls is prone in the nearest free place: between ships that touch, that is the "
        "water beside her own. There are no Swim or Climb checks, whatever her armour. She "
        "jumps with the figure that her block prints, so a speed from haste adds nothing to it.",
    ),
    Rule.REINS: Citation(
        "Taking control",
        chapter_4("Vehicles in Combat"),
        "Handing over is a free action; with nobody driving it takes a driving check. The vehicle "
        "then moves on the new driver's turns, but not on her first.",
        "The driving space is not tracked: anyone aboard may take over. Her first turn is the "
        "next that she begins. Until it is over the vehicle stays put, and keeps its speed.",
    ),
    Rule.MOUNT: Citation(
        "Mounts",
        "Core Rulebook, chapter 8, Mounted Combat",
        "A rider shares her mount's space and turn. It can run four times its speed, and uses none "
        "of her actions. Once it has gone more than 5 ft she has one melee attack, at no penalty. "
        "She shoots at −4 once it has gone more than its speed, and at −8 past double. If it "
        "falls, a DC 15 Ride check spares her 1d6.",
        "A run need not be straight. "
        "For a leap, its speed is the distance that it went on its latest turn.",
    ),
    Rule.FLIGHT: Citation(
        "Flying and swimming",
        OURS,
        "Each 5 ft of climb costs 5 ft more, and a dive nothing. A flyer lands on a deck, or "
        "leaves one, with no roll. She falls when she cannot act.",
        "In deep water, one with no swim speed goes at a quarter of her speed. There are no "
        "Fly, Swim or Climb checks.",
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
    Rule.COUP_DE_GRACE: Citation(
        "Coup de grace",
        "Core Rulebook, chapter 8, Helpless Defenders",
        "For a full round, she strikes one who is helpless with a melee weapon, a bow or a "
        "crossbow. It is a critical hit with no roll, and adds any sneak attack. A survivor dies "
        "unless she makes a Fortitude save against DC 10 + the damage dealt. It provokes.",
        "She must be beside her. One who is immune to critical hits takes a plain hit, and makes "
        "no save. Nor do the undead, or those with no Constitution.",
    ),
    Rule.DYING: Citation(
        "Dying",
        "Core Rulebook, Combat: Injury and Death",
        "At 0 hit points she is disabled: she has one action a turn, at half speed, and a standard "
        "one costs her 1 hit point. Below 0 she is unconscious, and on each of her turns tries a "
        "DC 10 Constitution check, less 1 for each point below 0. A natural 20 succeeds. A failure "
        "costs 1 hit point, and she dies at minus her Constitution score. A success, any healing "
        "or first aid makes her stable.",
        "A new wound makes her dying again. The log has only the successes of the GM’s creatures.",
    ),
    Rule.ENERGY: Citation(
        "Energy against things",
        "Core Rulebook, chapter 7, Smashing an Object; " + chapter_4("Attacks against Vehicles"),
        "Energy deals half to an object, such as a house, a wall, an engine or a driving device. "
        "Vehicles and ships are the exception: a hull takes it all. Sails take double from fire "
        "and acid, and a dirigible from electricity too; both take half of the rest. Hardness "
        "comes off last.",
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
    Rule.POWER: Citation(
        "Spells and other powers",
        "Core Rulebook, chapter 9, Magic",
        "On anything that moves, a spell takes a concentration check: DC 10 + its level, or 15 + "
        "its level at 60 ft or more. To cast defensively it is 15 + twice its level, and if she "
        "is hit, 10 + the damage + its level. Its dice are rolled once. Then each victim has her "
        "spell resistance, her save, and her resistances.",
        "An area is as tall as it is wide, and stops at what is solid. Those aboard have +1 "
        "Reflex against what comes from outside. Sails take it with the hull, on the same save. "
        "She concentrates only once for a spell, against the hardest DC. One who walks up to her "
        "target counts as casting where she set out, and holding the charge.",
    ),
}
