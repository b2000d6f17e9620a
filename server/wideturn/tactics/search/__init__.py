"""The search behind a driver's choice. Each module builds on those above it.

goals       where a tactic wants the vehicle to be
obstacles   what keeps it off a square, or costs it something there
gambles     the actions at each speed, with the chances of their results
graph       the steps between all the poses in a `window` of the grid
distances   a first guess at the rounds to the goal, without speed or dice
best_move   the best path of one move
values      the expected rounds to the goal, with speed and dice
outlook     the poses that the next moves can come to
problem     how much of all that to work out
look_ahead  what each end of this round's move is worth, among the pieces
planner     what each choice of this turn is worth
"""
