"""The game itself. Pure: no I/O, no clock, and every die is asked for."""
