"""What every rule is written with: dice, questions, events, and a board to change."""
