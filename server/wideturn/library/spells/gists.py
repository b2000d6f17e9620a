"""Spells that the table aims and rolls the save for. The GM applies what the gist says."""

import re

from wideturn.library.spells.row import TOUCH, Caster, Stock
from wideturn.rules.model.effect import Save, SaveKind
from wideturn.rules.model.power import (
    LONGEST_LINE,
    MAX_TARGETS,
    WIDEST_AREA,
    Affects,
    CastingTime,
    Power,
    Shape,
)

# name | usual level | range | aim | marks, and then the gist, indented.
# Aim: how many creatures, "several", "object", "any" (one of either), or a shape and its size.
# Marks: the save that is rolled; sr; a touch or ray attack; mind; full (a round to cast); and dc,
# for a save that comes later, so that the caster is shown its DC. With near, no two targets
# may be more than 30 ft apart.
# {4+2L/3<20} is 4 + 2 × the caster's level / 3, and at most 20.
_TABLE = """
Create water | 0 | close | burst 5
  Makes {2L} gallons of clean water, in a vessel or as a shower. It is gone in a day unless drunk.
Dancing lights | 0 | medium | burst 10
  Up to four torch-like lights, or one glowing figure, which she moves 100 ft a round for 1 min.
Detect magic | 0 | 0 | cone 60
  While she concentrates, up to {L} min: round 1 tells if there is magic, round 2 how many auras,
  round 3 where and how strong.
Ghost sound | 0 | close | burst 5 | dc
  A false noise as loud as {4L<40} people, for {L} rounds. Each listener's Will save can tell that
  it is not real.
Light | 0 | touch | any
  One object lights 20 ft, and the next 20 ft by a step (to normal light at most), for {10L} min.
  She keeps only one at a time.
Mage hand | 0 | close | object
  Lifts one loose, nonmagical thing of up to 5 lb. A move action shifts it 15 ft, while she
  concentrates.
Mending | 0 | 10 | object
  Takes 10 min. An object of up to {L} lb regains 1d4 hp, and is no longer broken once it has half
  its hp.
Message | 0 | medium | {L}
  She and the targets can trade whispers within range for {10L} min.
Open/close | 0 | close | object | will sr
  Opens or shuts a door, lid or bag of up to 30 lb. A lock or a bar defeats it.
Stabilize | 0 | close | 1
  A living creature below 0 hp stops dying. Any new damage starts it again.
Bleed | 0 | close | 1 | will sr
  A stable, living creature below 0 hp is dying again. One that is already dying takes 1 damage.
Animate rope | 1 | medium | any | dc
  For {L} rounds a loose rope coils, loops or knots as a move action. Thrown (ranged touch), it
  entangles unless Reflex; Escape Artist 20 frees.
Calm animals | 1 | close | several | will sr mind near
  2d4+{L} HD of animals of one kind, at most 30 ft apart, stand quiet for {L} min, and neither
  attack nor flee. One that is threatened is freed.
Charm animal | 1 | close | 1 | will sr mind
  One animal takes her for a friend for {L} hours. It saves at +5 if her side is threatening it.
Disguise self | 1 | 0 | 1 | dc
  She looks like another of her creature type, +10 Disguise, for {10L} min. Close dealings allow
  Will to see through it.
Endure elements | 1 | touch | 1
  No harm from weather between -50 and 140 °F for 24 hours. It stops no fire or cold damage.
Enlarge person | 1 | close | 1 | sr full dc
  A humanoid grows one size for {L} min: +2 Str, -2 Dex, -1 attack and AC, larger melee dice. If
  Large, 10 ft space and reach. If unwilling, Fortitude negates.
Faerie fire | 1 | long | burst 5 | sr
  Those caught glow for {L} min: -20 Stealth, and no concealment from blur, displacement,
  invisibility or ordinary darkness.
Floating disk | 1 | close | burst 5
  A 3-ft disk carries {100L} lb and follows her at her normal speed for {L} hours. It vanishes out
  of range, or over 3 ft up.
Hide from animals | 1 | touch | {L}
  For {10L} min the targets go unnoticed by any animal. It ends for all if one touches an animal or
  attacks.
Hold portal | 1 | medium | object
  A door, gate or shutter is held as if locked for {L} min. Forcing it is 5 harder. Knock or dispel
  magic opens it.
Hypnotism | 1 | close | several | will sr mind full near
  2d4 HD, at most 30 ft apart and weakest first, are fascinated for 2d4 rounds and open to one short
  request. Saves: +2 in combat, -2 for a lone target out of it.
Jump | 1 | touch | 1
  Acrobatics to jump gains +10 (+20 from caster level 5, +30 from 9) for {L} min.
Magic stone | 1 | touch | any
  Three pebbles are +1 to hit and deal 1d6+1 (2d6+2 to undead), slung or thrown (20 ft). They last
  30 min or one use.
Mount | 1 | close | burst 5 | full
  A saddled light horse or pony appears, and serves willingly for {2L} hours.
Reduce person | 1 | close | 1 | sr full dc
  A humanoid shrinks one size for {L} min: +2 Dex, -2 Str, +1 attack and AC, smaller weapon dice.
  If unwilling, Fortitude negates.
Remove fear | 1 | close | {1+L/4} | near
  +4 on saves against fear for 10 min, and any fear already there is held off for that time.
Sanctuary | 1 | touch | 1 | dc
  For {L} rounds, a foe gets one Will save to attack the target. On a failure it loses that attack
  and all others. Areas still hit. Ends if the target attacks.
Shillelagh | 1 | touch | 1
  Her plain club or quarterstaff is +1 and hits as if two sizes larger (2d6 if Medium) for {L} min.
Silent image | 1 | long | burst 10 | dc
  A soundless illusion in {4+L} 10-ft cubes, which moves as she wills while she concentrates.
  Interacting allows Will to disbelieve.
Speak with animals | 1 | 0 | 1
  She can talk with animals for {L} min. It makes them no friendlier.
Unseen servant | 1 | close | burst 5
  An invisible helper (Str 2, speed 15 ft, 6 hp) does simple chores for {L} hours. It lifts 20 lb,
  drags 100, and cannot fight.
Ventriloquism | 1 | close | burst 5 | dc
  Her voice seems to come from elsewhere for {L} min. A listener's Will save finds the trick out.
Align weapon | 2 | touch | 1
  A weapon, or 50 missiles, counts as good, evil, lawful or chaotic against damage reduction for
  {L} min.
Alter self | 2 | 0 | 1
  She is a Small (+2 Dex) or Medium (+2 Str) humanoid for {L} min, with its darkvision, low-light
  vision, scent or 30 ft swim.
Animal trance | 2 | close | several | will sr mind
  2d6 HD of animals or magical beasts of Int 1 or 2 are fascinated while she concentrates.
Arcane lock | 2 | touch | object
  A door or chest is locked for good to all but her. Breaking or picking it is 10 harder (Disable
  Device 20 if it had no lock). Knock opens it for 10 min.
Bear’s endurance | 2 | touch | 1
  +4 Con for {L} min: +2 Fortitude, and 2 hp a Hit Die, which are lost again at the end.
Calm emotions | 2 | medium | burst 20 | will sr mind
  While she concentrates, up to {L} rounds: no violence, and rage, fear, confusion and morale
  bonuses pause. Attacking one frees them all.
Chill metal | 2 | close | {L/2} | will sr near
  Metal gear freezes for 7 rounds. Cold damage by round: none, 1d4, 2d4, 2d4, 2d4, 1d4, none. Only
  the minimum if it is no armour, shield or weapon.
Command undead | 2 | close | 1 | will sr
  One undead is friendly to her for {L} days. A mindless one gets no save, and obeys. A threat from
  her side ends it.
Darkness | 2 | touch | any
  Light within 20 ft of an object drops a step for {L} min, and torches do not help. Dim light: 20%
  miss. Dark: 50%, unless darkvision.
Darkvision | 2 | touch | 1
  Sees 60 ft in the dark, without colour, for {L} hours.
Death knell | 2 | touch | 1 | touch will sr
  A creature below 0 hp dies. She gains 1d8 temporary hp, +2 Str and +1 caster level for 10 min for
  each of its HD.
Delay poison | 2 | touch | 1
  No poison acts on the target for {L} hours. Harm already done stays.
Eagle’s splendor | 2 | touch | 1
  +4 Cha for {L} min: +2 on Charisma checks, and on the DCs of spells cast with it.
Enthrall | 2 | medium | several | will sr mind full
  Listeners stand quietly while she speaks or sings, up to 1 hour, and 1d3 rounds more. An attack on
  any ends it. An unfriendly race or faith saves at +4.
Flame blade | 2 | 0 | 1
  For {L} min she wields a fiery scimitar: melee touch, 1d8+{L/2<10} fire, no Str bonus. It lights
  what burns easily. Spell resistance applies.
Fox’s cunning | 2 | touch | 1
  +4 Int for {L} min: +2 on Intelligence checks, and on the DCs of spells cast with it.
Ghoul touch | 2 | touch | 1 | touch fortitude sr
  A living humanoid is paralyzed for 1d6+2 rounds. Others within 10 ft, but for her, are sickened
  unless Fortitude.
Gust of wind | 2 | 0 | line 60 | fortitude sr
  1 round. Small fall prone, Tiny roll 1d4×10 ft, up to Medium need a DC 15 Str check to advance. -4
  ranged attacks. Clears fog, snuffs flames, tilts small boats.
Heat metal | 2 | close | {L/2} | will sr near
  Metal gear heats for 7 rounds. Fire damage by round: none, 1d4, 2d4, 2d4, 2d4, 1d4, none. Only the
  minimum if it is no armour, shield or weapon.
Hold animal | 2 | medium | 1 | will sr mind
  One animal is paralyzed for {L} rounds. It can spend its turn on a new save.
Hypnotic pattern | 2 | medium | burst 10 | will sr mind
  2d4+{L<10} HD of those who see it, weakest first, are fascinated while she concentrates and 2
  rounds more.
Knock | 2 | medium | object
  Undoes up to two locks or bars on a door or chest: d20+{10+L} against each lock's difficulty. It
  raises no portcullis.
Lesser restoration | 2 | touch | 1
  Takes 3 rounds. Cures 1d4 damage to one ability or ends a spell that lowers it. Ends fatigue, or
  eases exhaustion to fatigue.
Levitate | 2 | close | any
  For {L} min, her move action lifts or lowers a willing creature or an object, of up to {100L} lb,
  by 20 ft. Its attacks take -1, then -2, down to -5.
Minor image | 2 | long | burst 10 | dc
  An illusion with simple sounds in {4+L} 10-ft cubes, while she concentrates and 2 rounds more.
  Interacting allows Will to disbelieve.
Owl’s wisdom | 2 | touch | 1
  +4 Wis for {L} min: +2 on Will saves, Wisdom checks, and the DCs of spells cast with it.
Pyrotechnics | 2 | long | burst 20 | dc
  Uses up a fire. Flash: blinds within 120 ft, 1d4+1 rounds (Will, spell resistance). Or smoke: 20
  ft, {L} rounds, no sight, -4 Str and Dex (Fortitude).
Protection from arrows | 2 | touch | 1
  DR 10/magic against ranged weapons for {L} hours, or until it has stopped {10L<100} damage.
Reduce animal | 2 | touch | 1
  A willing animal shrinks one size for {L} hours: +2 Dex, -2 Str, +1 attack and AC.
Remove paralysis | 2 | close | 4 | near
  Frees one creature from paralysis, slow or staggering. Shared, it gives a new save: +4 for two,
  +2 for three or four.
See invisibility | 2 | 0 | 1
  She sees the invisible and the ethereal for {10L} min. It does not find those who merely hide.
Shatter | 2 | close | any | will sr
  Breaks one nonmagical object of up to {10L} lb, or loose glass and pottery (up to {L} lb each)
  within 5 ft. A crystal creature takes {L<10}d6 sonic (Fortitude half).
Shield other | 2 | close | 1
  +1 deflection AC and +1 on saves for {L} hours, and she takes half of the target's hp damage. It
  ends out of range.
Silence | 2 | long | burst 20 | full dc
  No sound within 20 ft for {L} rounds: no spoken spells, orders or sonic harm. Put on a creature it
  moves along, unless Will or spell resistance negates.
Soften earth and stone | 2 | close | burst 15 | dc
  {L} 10-ft squares of natural ground. Dry turns to sand: half speed, no running. Wet to mud: the
  same, and Reflex or stuck 1d2 rounds.
Spectral hand | 2 | 0 | 1
  For {L} min a ghostly hand delivers her touch spells up to 4th level at +2, out to {100+10L} ft.
  It holds 1d4 of her hp, with AC 22 + her Int modifier.
Spider climb | 2 | touch | 1
  Climb speed 20 ft on walls and ceilings, with hands free, for {10L} min. Keeps Dex to AC while
  climbing.
Summon swarm | 2 | close | burst 5 | full
  A swarm of bats, rats or spiders attacks whoever is nearest, friend or foe, while she
  concentrates and 2 rounds more.
Touch of idiocy | 2 | touch | 1 | touch sr mind
  -1d6 to Int, Wis and Cha, none below 1, for {10L} min. The target may lose the use of its higher
  spells.
Warp wood | 2 | close | object | will sr
  Warps {L} Small wooden things for good (Medium is 2, doubling to Colossal 32; casts add up). If
  wholly warped, a ship leaks, a bow fails, a club is -4.
Wood shape | 2 | touch | object | will sr
  Reshapes one piece of wood of up to {10+L} cubic ft, roughly and for good. Moving parts fail 30%
  of the time.
Beast shape I | 3 | 0 | 1
  For {L} min she is a Small (+2 Dex, +1 AC) or Medium (+2 Str, +2 AC) animal, with its senses and
  up to 30 ft of climb, fly or swim.
Blink | 3 | 0 | 1
  For {L} rounds attacks and targeted spells miss her 50%, and areas and falls deal half. Her own
  attacks and spells fail 20%.
Contagion | 3 | touch | 1 | touch fortitude sr
  The target catches a disease of her choice, which strikes at once.
Daylight | 3 | touch | any
  An object sheds bright light for 60 ft, and a step more for the next 60, for {10L} min. It
  cancels magical darkness where they meet.
Deeper darkness | 3 | touch | any
  Light within 60 ft of an object drops two steps for {10L} min. What was dim or dark defeats even
  darkvision.
Diminish plants | 3 | long | burst 100
  Thick growth within 100 ft is cut to a third for good, and is easy to cross. Any entangle there
  ends.
Dominate animal | 3 | close | 1 | will sr mind full
  One animal obeys her simple, silent orders for {L} rounds. Changing them is a move action. It
  will not kill itself.
Flame arrow | 3 | close | 1
  Fifty arrows, bolts or stones each deal +1d6 fire and can set things alight, if shot within {10L}
  min.
Gaseous form | 3 | touch | 1
  A willing creature is mist for {2L} min: flies 10 ft, DR 10/magic, slips through cracks. It has
  no armour and cannot attack or enter water.
Halt undead | 3 | medium | 3 | will sr near
  Up to three undead cannot move for {L} rounds. The mindless get no save. An attack or any damage
  frees one.
Invisibility purge | 3 | 0 | 1
  Nothing is invisible within {5L} ft of her for {L} min.
Invisibility sphere | 3 | touch | 1
  All within 10 ft of the target are invisible for {L} min. One who leaves or attacks shows. If the
  target attacks, all do.
Keen edge | 3 | close | 1
  Doubles the threat range of one slashing or piercing weapon, or 50 missiles, for {10L} min.
Magic vestment | 3 | touch | 1
  One suit of armour, shield or set of clothes has a +{L/4<5} enhancement bonus for {L} hours.
Major image | 3 | long | burst 10 | dc
  An illusion with sound, smell and heat in {4+L} 10-ft cubes, while she concentrates and 3 rounds
  more. Interacting allows Will to disbelieve.
Protection from energy | 3 | touch | 1
  Soaks the next {12L<120} damage of one kind (acid, cold, electricity, fire or sonic) within {10L}
  min.
Plant growth | 3 | long | burst 100
  Brush and trees within 100 ft become a lasting thicket: speed 5 ft, or 10 ft if Large or more. An
  entangle already there is 4 harder to resist for a day.
Quench | 3 | medium | burst 20
  Puts out ordinary fires in {L} 20-ft cubes, and fire spells on a dispel check of d20+{L<15}. Fire
  creatures take {L<10}d6.
Remove blindness/deafness | 3 | touch | 1
  Cures blindness or deafness, unless the eyes or ears are gone.
Remove curse | 3 | touch | any
  Ends each curse on the target that a check of d20+{L} beats. A cursed item can then be put down.
Spike growth | 3 | medium | burst 20 | dc
  Hidden spikes on {L} 20-ft squares of soil or plants, {L} hours. 1d4 each 5 ft, and Reflex or half
  speed for a day or until cured. Spell resistance applies.
Stone shape | 3 | touch | object
  Reshapes up to {10+L} cubic ft of stone, roughly and for good. Moving parts fail 30% of the time.
Water breathing | 3 | touch | several
  Those touched breathe water as well as air, sharing {2L} hours evenly.
Water walk | 3 | touch | {L}
  The targets cross water, mud, snow or ice as firm ground for {10L} min. One who is under water
  rises 60 ft a round.
Wind wall | 3 | medium | wall {10L}
  {5L} ft high, {L} rounds. Arrows and bolts miss, other missiles 30%, siege shot passes. Stops
  gases and Small or lesser flyers. Spell resistance applies.
Air walk | 4 | touch | 1
  Walks on air for {10L} min, climbing or descending at 45° at half speed. A strong wind pushes 5
  ft a round for each 5 mph.
Black tentacles | 4 | medium | burst 20
  For {L} rounds, difficult ground that grapples all in it each round at CMB +{5+L} (+5 once held)
  for 1d6+4. Escape is against CMD {15+L}.
Chaos hammer | 4 | medium | burst 20 | will sr
  The lawful take {L/2<5}d8 (outsiders {L<10}d6) and are slowed 1d6 rounds. A save halves it, with
  no slowing. Neutrals: half, not slowed. Chaotic: none.
Control water | 4 | long | burst {5L}
  Raises or lowers a {10L}-ft square of water by {2L} ft for {10L} min. Boats slide off a hump. In
  deep sea a hollow is a whirlpool that holds ships.
Death ward | 4 | touch | 1
  For {L} min: +4 on saves against death effects, and no harm from energy drain or negative energy.
Dimensional anchor | 4 | medium | any | ray sr
  The target cannot teleport or change planes for {L} min.
Dismissal | 4 | close | 1 | will sr
  A creature from another plane is sent home, or 20% of the time to some other plane.
Divine power | 4 | 0 | 1
  For {L} rounds: +{L/3<6} luck on attacks, weapon damage and Strength checks, {L} temporary hp,
  and one more attack in a full attack.
Enervation | 4 | close | 1 | ray sr
  1d4 negative levels for {L<15} hours, each -1 on attacks, saves and checks and -5 hp. An undead
  gains 1d4×5 temporary hp for an hour instead.
Fire shield | 4 | 0 | 1
  For {L} rounds, whoever hits her in melee without reach takes 1d6+{L<15} fire (or cold), and she
  takes half from cold (or fire). Spell resistance applies.
Freedom of movement | 4 | touch | 1
  For {10L} min nothing slows, paralyzes or grapples the target, who also moves and fights freely
  under water.
Holy smite | 4 | medium | burst 20 | will sr
  The evil take {L/2<5}d8 (outsiders {L<10}d6) and are blind 1 round. A save halves it, with no
  blindness. Neutrals: half, not blind. Good: none.
Lesser globe of invulnerability | 4 | 0 | 1
  For {L} rounds no spell of 3rd level or less gets within 10 ft of where she cast it. Spells can be
  cast out of it.
Neutralize poison | 4 | touch | any
  Ends each poison in the target that a check of d20+{L} beats. Harm already done stays.
Order’s wrath | 4 | medium | burst 15 | will sr
  The chaotic take {L/2<5}d8 (outsiders {L<10}d6) and are dazed 1 round. A save halves it, with no
  daze. Neutrals: half, not dazed. Lawful: none.
Phantasmal killer | 4 | medium | 1 | will sr mind dc
  A living target that fails to disbelieve makes a Fortitude save: it dies of fright, or on a
  success takes 3d6.
Poison | 4 | touch | 1 | touch fortitude sr
  1d3 Con damage a round for 6 rounds. A new Fortitude save each round ends it.
Rainbow pattern | 4 | medium | burst 20 | will sr mind
  Up to 24 HD are fascinated, and follow lights that she moves 30 ft a round, while she
  concentrates and {L} rounds more.
Resilient sphere | 4 | close | 1 | reflex sr
  A fixed globe of force {L} ft across seals in a creature that fits, for {L} min. Nothing passes
  either way. Hardness 30, {20L} hp.
Rusting grasp | 4 | touch | any | touch
  For {L} rounds, one touch a round ruins nonmagical iron within 3 ft, takes 1d6 AC off metal
  armour, or deals 3d6+{L<15} to an iron creature.
Spike stones | 4 | medium | burst 20 | dc
  Hidden spikes on {L} 20-ft squares of rock, {L} hours. Half speed, 1d8 each 5 ft, and Reflex or
  half speed for a day or until cured. Spell resistance applies.
Stoneskin | 4 | touch | 1
  DR 10/adamantine for {10L} min, or until it has stopped {10L<150} damage.
Unholy blight | 4 | medium | burst 20 | will sr
  The good take {L/2<5}d8 (outsiders {L<10}d6) and are sickened 1d4 rounds. A save halves it, with
  no sickness. Neutrals: half, not sick. Evil: none.
Baleful polymorph | 5 | close | 1 | fortitude sr dc
  The target is a Small or lesser animal of 1 HD for good. If it then fails a Will save, its mind
  is an animal's too.
Breath of life | 5 | touch | 1
  Heals 5d8+{L<25}. One dead for at most a round, and not by a death effect, lives if that lifts its
  hp above minus its Con. It has a negative level for a day.
Call lightning storm | 5 | long | 1 | reflex sr full
  A bolt deals 5d6 electricity (5d10 outdoors in a storm), half on a save. She has
  {L<15} bolts, a standard action each, within {L} min.
Cloudkill | 5 | medium | burst 20 | fortitude
  Poison fog rolls 10 ft a round from her for {L} min. Up to 3 HD die. 4-6 HD die, or on a save lose
  1d4 Con a round. Others lose 1d4 a round, half on a save.
Control winds | 5 | 0 | 1 | dc
  For {10L} min she sets the wind's direction within {40L} ft, and shifts its strength by up to
  {L/3} steps. Those in it save (Fortitude) each round.
Dominate person | 5 | close | 1 | will sr mind full
  A humanoid obeys her for {L} days. An order against its nature gives a new save at +2. It will
  not kill itself.
Feeblemind | 5 | medium | 1 | will sr mind
  Int and Cha drop to 1: no spells and no speech. Only heal, limited wish, wish or miracle ends it.
  Take 4 from an arcane caster's save.
Slay living | 5 | touch | 1 | touch fortitude sr
  A living target takes 12d6+{L} damage, or 3d6+{L} on a save.
Telekinesis | 5 | long | any | sr dc
  Moves {25L<375} lb 20 ft a round, or makes a maneuver a round, for up to {L} rounds of
  concentration; or hurls that weight once. Will resists being moved.
Teleport | 5 | 0 | 1
  She and {L/3} willing others in touch (Large counts as 2, Huge as 4) go up to {100L} miles. The
  less she knows the place, the likelier a miss.
Transmute rock to mud | 5 | medium | burst 20 | dc
  {2L} 10-ft cubes of natural rock turn to mud, which dries in days: speed 5 ft, and -2 on attacks
  and AC. A ceiling falls for 8d6 (Reflex half).
Wall of thorns | 5 | medium | wall {20L}
  Stands {10L} min. Each round of moving in it deals 25 less flat-footed AC. A full-round Str check
  gains 5 ft for each 5 points over 20.
Chain lightning | 6 | long | {1+L<21} | reflex sr
  {L<20}d6 electricity to each, half on a save. All but the first must be within 30 ft of it, and
  add 2 to their saves.
Disintegrate | 6 | medium | any | ray fortitude sr
  {2L<40}d6 damage, or 5d6 on a save. At 0 hp it is dust. Of an object, it destroys up to a 10-ft
  cube.
Flesh to stone | 6 | medium | 1 | fortitude sr
  A creature of flesh, with all it carries, is a statue until restored.
Greater dispel magic | 6 | medium | any
  One check of d20+{L} against 11 + each caster's level ends up to {L/4} spells on a target, or one
  on each in a 20-ft burst.
Harm | 6 | touch | 1 | touch will sr
  {10L<150} negative energy damage, or half on a save. It leaves at least 1 hp. An undead is healed
  instead.
True seeing | 6 | touch | 1
  Sees through darkness, illusions, invisibility and changed shapes within 120 ft for {L} min. Fog
  still hides.
"""
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_SUMMONS = "".join(
    f"Summon {what} {numeral} | {level} | close | burst 5 | full\n  One creature of list {level}"
    + f", or 1d3 of list {level - 1}" * (level > 1)
    + ", or 1d4+1 of a lower one" * (level > 2)
    + ", comes just before her next turn, acts at once, and fights for {L} rounds.\n"
    for what in ("monster", "nature’s ally")
    for level, numeral in enumerate(_NUMERALS, 1)
)
_CIRCLES = "".join(
    f"Magic circle against {what} | 3 | touch | 1\n  Within 10 ft of the target for {{10L}} min:"
    f" +2 deflection AC and +2 on saves against {who} foes, who cannot take over a mind,"
    " nor enter if they are summoned.\n"
    for what, who in {"evil": "evil", "good": "good", "law": "lawful", "chaos": "chaotic"}.items()
)
_FIGURE = re.compile(r"\{(?:(\d+)\+)?(\d*)L(?:/(\d))?(?:<(\d+))?\}")
_AFFECTS = {"object": Affects.OBJECTS, "any": Affects.ANYTHING}


def _worked_out(text: str, level: int) -> str:
    def figure(found: re.Match[str]) -> str:
        plus, times, per, most = found.groups()
        value = max(int(plus or 0) + int(times or 1) * level // int(per or 1), 1)
        return str(min(value, int(most or value)))

    return re.sub(r"\b(1 (?:round|hour|day|step|spell))s\b", r"\1", _FIGURE.sub(figure, text))


def _aim(text: str) -> tuple[Shape, int, int]:
    """Its shape, its size, and the most targets."""
    word, _, size = text.partition(" ")
    if size:
        most = WIDEST_AREA if word in ("burst", "cone") else LONGEST_LINE
        return Shape(word), min(int(size), most), MAX_TARGETS
    count = int(word) if word.isdigit() else MAX_TARGETS if word == "several" else 1
    return Shape.TARGETS, 0, min(count, MAX_TARGETS)


def _row(text: str) -> Stock:
    head, _, gist = text.partition("\n")
    name, level, reach, aim, *rest = head.split(" | ")
    marks = " ".join(rest).split()

    def figures(c: Caster) -> Power:
        ranges = {"touch": TOUCH, "close": c.close, "medium": c.medium, "long": c.long}
        shape, size, targets = _aim(_worked_out(aim, c.level))
        return Power(
            by_hand=True,
            gist=_worked_out(" ".join(gist.split()), c.level),
            range=ranges.get(reach) or int(reach),
            shape=shape,
            size=size,
            targets=targets,
            apart=30 * ("near" in marks and targets > 1),
            affects=_AFFECTS.get(aim, Affects.CREATURES),
            save=next((Save(kind, c.dc) for kind in SaveKind if kind in marks), None),
            attack=c.ray if "ray" in marks else c.touch if "touch" in marks else None,
            mental="mind" in marks,
            action=CastingTime.FULL if "full" in marks else CastingTime.STANDARD,
            unplayed=f"DC {c.dc}" * ("dc" in marks),
        )

    return Stock(name, int(level), "sr" in marks, figures)


ROWS = tuple(map(_row, re.split(r"\n(?=\S)", (_TABLE + _SUMMONS + _CIRCLES).strip())))
