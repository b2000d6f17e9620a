import pytest

from wideturn.library.school import LESSONS, PUPIL, after
from wideturn.rules.model.board import Board
from wideturn.rules.turn.game import new_game
from wideturn.simulation import simulate
from wideturn.tactics.driver import Driver

AT_SEA = ("the-wind", "upper-hand")


@pytest.mark.parametrize("key", AT_SEA)
def test_a_captain_passes_a_lesson_at_sea_in_par_whatever_the_dice(key):
    *_, (report,) = simulate(new_game(LESSONS[key].scene()), 4)
    assert (report.wins, report.rounds) == ({"Party": 4}, LESSONS[key].par)


@pytest.mark.parametrize("key", [key for key in LESSONS if key not in AT_SEA])
def test_par_is_what_the_planner_expects_and_can_be_made(key):
    scene, par = LESSONS[key].scene(), LESSONS[key].par
    goal = scene.objective
    assert round(Driver(PUPIL).par(Board.of(scene), goal.area.rect, goal.stop)) == par
    *_, (report,) = simulate(new_game(scene), 2)
    assert (report.wins, report.rounds) == ({"Party": 2}, par)


def test_one_corner_is_taught_under_both_rules():
    standard, wide = LESSONS["standard-turn"].scene(), LESSONS["wide-turn"].scene()
    assert (standard.objects, standard.vehicles) == (wide.objects, wide.vehicles)
    assert (standard.options.wide_turns, wide.options.wide_turns) == (False, True)


def test_each_lesson_leads_to_the_next():
    assert [after(key) for key in LESSONS] == [*list(LESSONS)[1:], None]
