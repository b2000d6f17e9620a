"""One running game: seats, turn order, dice, history, and what each viewer may see."""
