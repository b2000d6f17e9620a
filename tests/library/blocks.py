"""Stat blocks of invented things."""

STRIDER = """Bog Strider CR 5
XP 1,600
NE Large magical beast (aquatic)
Init –1; Senses darkvision 60 ft.; Perception +8
DEFENSE
AC 19, touch 8, flat-footed 19 (–1 Dex, +11 natural, –1 size)
hp 57 (6d10+24); fast healing 2
Fort +9, Ref +4 (+6 vs. traps), Will +3
OFFENSE
Speed 40 ft., swim 20 ft.
Melee bite +10 (1d8+7/19–20 plus grab), 2 hooves –2 (1d4–1)
Ranged spit +4 touch (2d6 acid, range 20 ft.)
Space 10 ft.; Reach 15 ft. (5 ft. with hooves)
Special Attacks trample (1d8+7, DC 18)
STATISTICS
Str 21, Dex 9, Con 18, Int 4, Wis 13, Cha 6
Base Atk +6; CMB +12 (+16 grapple); CMD 21 (23 vs. overrun, 29 vs. trip)
Feats Improved OverrunB, Lightning Reflexes, Power Attack
Skills Acrobatics +3 (+7 when jumping), Perception +8; Racial Modifiers +4 Ride
"""

TAMSIN = """Tamsin Reed
Female halfling rogue 3/fighter 1
CG Small humanoid (halfling)
Init +4; Senses Perception +9
--------------------
Defense
--------------------
AC 19, touch 15, flat-footed 15 (+4 armor, +4 Dex, +1 size)
hp 31 (4 HD; 3d8+1d10+8)
Fort +5, Ref +8, Will +1
--------------------
Offense
--------------------
Speed 20 ft.
Melee +1 rapier +9 (1d4+2/18-20) or
   dagger +8 (1d3+1/19-20)
Ranged mwk composite shortbow (+1 Str) +9/+4 (1d4+1/×3)
--------------------
Statistics
--------------------
Str 12, Dex 18, Con 13, Int 10, Wis 9, Cha 14
Base Atk +3; CMB +3; CMD 17
Feats Skilled Driver (land)[UC], Weapon Finesse
Skills Acrobatics +11 (+7 to jump), Handle Animal +6, Profession (driver) +8
"""

WYRM = """Cinder Wyrm CR 9
XP 6,400
LE Huge dragon (evil, fire)
Init +4; Senses blindsense 60 ft.; Perception +17
Aura frightful presence (90 ft., DC 18)
DEFENSE
AC 24, touch 9, flat-footed 23 (+1 Dex, +15 natural, –2 size)
hp 126 (11d12+55); regeneration 5 (cold)
Fort +12, Ref +8, Will +10; +2 vs. charms
Defensive Abilities evasion, smoke screen; DR 5/cold iron or magic; Immune fire, paralysis, sleep
Resist acid 10, electricity 5; SR 20
Weaknesses light blindness, vulnerability to cold
OFFENSE
Speed 30 ft., burrow 10 ft., fly 150 ft. (poor)
Melee bite +17 (2d8+12/19–20 plus 1d6 fire and trip), 2 claws +17 (2d6+8) or tail slap +17 (2d6+12)
Space 15 ft.; Reach 10 ft. (15 ft. with bite and tail)
Special Attacks breath weapon (40-ft. cone, 8d10 fire damage, Reflex DC 20 for half, usable every
1d4 rounds), channel negative energy 5/day (DC 16, 3d6), sneak attack +1d6
Spell-Like Abilities (CL 11th; concentration +14)
Constant—detect magic
At will—pyrotechnics (DC 15)
3/day—invisibility (self only), suggestion (DC 16)
Sorcerer Spells Known (CL 5th; concentration +8)
2nd (5/day)—scorching ray, web (DC 15)
0 (at will)—light, open/close
Cleric Spells Prepared (CL 3rd)
1st—bless (2), command (DC 14)
STATISTICS
Str 27, Dex 12, Con 21, Int 14, Wis 17, Cha 16
Base Atk +11; CMB +21; CMD 32 (36 vs. trip)
Skills Fly +8, Perception +17
Languages Draconic
SQ smoke vision (60 ft.)
"""

BARGE = """Reed Barge
Colossal water vehicle
Squares 30 (15 ft. by 50 ft.; 8 feet high); Cost 2,000 gp
DEFENSE
AC 2; Hardness 4
hp 1,050 (524)
Base Save +3
OFFENSE
Maximum Speed 70 ft. (current) or 25 ft. (muscle); Acceleration 10 ft. (muscle) or 20 ft. (current)
CMB +8; CMD 18
Ramming Damage 8d8
DESCRIPTION
Propulsion current (air; 12 squares of sails, hp 65), current (water), or muscle (pushed; 18 rowers)
Driving Check Profession (sailor)
Driving Device rudder
Crew 6 or 24 (when rowed)
Decks 1
"""

CUTTER = """Gull Cutter
Colossal ship
Squares 2 (20 ft. by 60 ft.) Cost 7,000 gp
AC 2; Hardness 5
hp 720 (oars 200, sails 140)
Base Save +5
Maximum Speed 60 ft. (wind), 30 ft. (muscle), or 90 ft. (muscle and wind); Acceleration 30 ft.
CMB +8; CMD 18
Ramming Damage 8d8
Propulsion muscle, wind, or current
Sailing Check Profession (sailor)
Control Device tiller
Means of Propulsion 20 oars, 35 squares of sails (one mast)
Crew 28 (8+20 Medium rowers)
"""

DRAY = """Dray
Large land vehicle
Squares 6 (10 ft. by 15 ft.); Cost 60 gp
AC 9; Hardness 5
hp 90 (44)
Base Save +1
Maximum Speed twice the speed of the pulling creature(s) –20 ft.; Acceleration half the speed of the
pulling creature(s)
CMB +1; CMD 11
Propulsion muscle (pulled; 8 Medium creatures or 3 Large creatures)
Driving Device reins
"""
