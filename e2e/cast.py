"""The stat blocks that the three nights paste. All are made up for them."""

PARTY = """Ysolde CR 6
Female elf wizard 7
NG Medium humanoid (elf)
Init +7; Senses low-light vision; Perception +9
DEFENSE
AC 15, touch 14, flat-footed 12 (+1 armor, +3 Dex, +1 deflection)
hp 38 (7d6+11)
Fort +4, Ref +6, Will +7
OFFENSE
Speed 30 ft.
Melee dagger +2 (1d4-1/19-20)
Wizard Spells Prepared (CL 7th; concentration +12)
3rd—fireball (2, DC 18), fly, haste
2nd—scorching ray, web (DC 17)
1st—grease (DC 16), magic missile (2), shield
STATISTICS
Str 8, Dex 16, Con 12, Int 20, Wis 12, Cha 10
Base Atk +3; CMB +2; CMD 16
Skills Fly +9, Spellcraft +15

Brother Odo CR 6
Male dwarf cleric 7
LG Medium humanoid (dwarf)
Init +0; Senses darkvision 60 ft.; Perception +4
DEFENSE
AC 20, touch 10, flat-footed 20 (+8 armor, +2 shield)
hp 56 (7d8+21)
Fort +8, Ref +3, Will +10
OFFENSE
Speed 20 ft.
Melee +1 warhammer +8 (1d8+3/×3)
Special Attacks channel positive energy 4/day (DC 14, 4d6)
Cleric Spells Prepared (CL 7th; concentration +11)
3rd—prayer, searing light
2nd—cure moderate wounds, hold person (DC 16)
1st—bless, cure light wounds (2)
STATISTICS
Str 14, Dex 10, Con 14, Int 10, Wis 18, Cha 12
Base Atk +5; CMB +7; CMD 17
Skills Handle Animal +9, Heal +12, Profession (sailor) +12

Pim CR 6
Male halfling rogue 7
CG Small humanoid (halfling)
Init +9; Senses Perception +12
DEFENSE
AC 20, touch 16, flat-footed 15 (+4 armor, +5 Dex, +1 size)
hp 45 (7d8+10)
Fort +5, Ref +12, Will +4
Defensive Abilities evasion, uncanny dodge
OFFENSE
Speed 20 ft.
Melee +1 rapier +12 (1d4+1/18-20)
Ranged mwk shortbow +12 (1d4/×3)
Special Attacks sneak attack +4d6
STATISTICS
Str 10, Dex 20, Con 12, Int 12, Wis 10, Cha 14
Base Atk +5; CMB +4; CMD 19
Skills Acrobatics +17, Climb +10, Stealth +19

Wren CR 6
Female human ranger 7
N Medium humanoid (human)
Init +8; Senses Perception +12
DEFENSE
AC 19, touch 14, flat-footed 15 (+5 armor, +4 Dex)
hp 57 (7d10+14)
Fort +7, Ref +10, Will +5
OFFENSE
Speed 30 ft.
Melee longsword +9/+4 (1d8+2/19-20)
Ranged +1 composite longbow +13/+8 (1d8+3/×3)
STATISTICS
Str 14, Dex 19, Con 12, Int 10, Wis 14, Cha 8
Base Atk +7; CMB +9; CMD 23
Feats Deadly Aim, Point-Blank Shot, Precise Shot, Rapid Shot
Skills Handle Animal +6, Ride +12

Hrolf CR 6
Male human barbarian 7
CN Medium humanoid (human)
Init +6; Senses Perception +10
DEFENSE
AC 18, touch 12, flat-footed 16 (+6 armor, +2 Dex)
hp 78 (7d12+28)
Fort +9, Ref +5, Will +4
DR 1/—
OFFENSE
Speed 40 ft.
Melee +1 greataxe +13/+8 (1d12+8/×3)
Ranged javelin +9 (1d6+5)
Special Attacks rage (19 rounds/day)
STATISTICS
Str 20, Dex 14, Con 16, Int 8, Wis 12, Cha 8
Base Atk +7; CMB +12; CMD 24
Feats Power Attack
Skills Acrobatics +10, Climb +12, Swim +10
"""

ROBBERS = """Highwayman CR 2
XP 600
Human warrior 4
CE Medium humanoid (human)
Init +3; Senses Perception +4
DEFENSE
AC 15, touch 12, flat-footed 13 (+3 armor, +2 Dex)
hp 26 (4d10+4)
Fort +5, Ref +3, Will +1
OFFENSE
Speed 30 ft.
Melee scimitar +5 (1d6+1/18-20)
Ranged shortbow +6 (1d6/×3)
STATISTICS
Str 12, Dex 15, Con 12, Int 9, Wis 10, Cha 8
Base Atk +4; CMB +5; CMD 17
Skills Ride +9

Hedge Witch CR 4 XP 1,200 human sorcerer 5 NE Medium humanoid Init +2; Senses Perception +1
DEFENSE AC 13, touch 12, ﬂat-footed 11 hp 33 (5d6+13) Fort +2, Ref +3, Will +5 OFFENSE Speed 30
ft. Melee dagger +1 (1d4-1/19-20) Sorcerer Spells Known (CL 5th; concentration +9) 2nd
(5/day)-scorching ra y 1st (7/day)-magic missile, ventriloquism (DC 15) STATISTICS Str 8, Dex 14,
Con 12, Int 10, Wis 12, Cha 18 Base Atk +2; CMB +1; CMD 13 Skills Ride +7

Moor Shrike CR 4
XP 1,200
N Large magical beast
Init +1; Senses low-light vision; Perception +9
DEFENSE
AC 16, touch 10, flat-footed 15 (+1 Dex, +6 natural, -1 size)
hp 45 (6d10+12)
Fort +7, Ref +6, Will +3
OFFENSE
Speed 10 ft., fly 90 ft. (average)
Melee bite +8 (1d8+3), 2 talons +8 (1d4+3)
Space 10 ft.; Reach 5 ft.
STATISTICS
Str 17, Dex 13, Con 14, Int 2, Wis 12, Cha 7
Base Atk +6; CMB +10; CMD 21
Skills Fly +8
"""

SMUGGLER = """Smuggler CR 1
XP 400
Human warrior 3
CN Medium humanoid (human)
Init +1; Senses Perception +3
DEFENSE
AC 13, touch 11, flat-footed 12 (+2 armor, +1 Dex)
hp 19 (3d10+3)
Fort +4, Ref +2, Will +1
OFFENSE
Speed 30 ft.
Melee cutlass +4 (1d6+1/18-20)
Ranged light crossbow +4 (1d8/19-20)
STATISTICS
Str 13, Dex 12, Con 12, Int 9, Wis 10, Cha 8
Base Atk +3; CMB +4; CMD 15
Skills Profession (sailor) +6, Swim +5
"""
