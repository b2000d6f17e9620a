"""Two people in two browsers drive a wagon by the book."""

from playwright.sync_api import expect

from e2e.server import Server

ACTIONS = ["Accelerate", "Decelerate", "Keep It Going", "Turn", "Reverse", "Uncontrolled"]


def test_one_click_starts_a_table(server, person):
    gm = person()
    gm.page.goto(server.url)
    gm.press("Open a sample table")
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("Market corner")
    for action in ACTIONS:
        expect(gm.button(action)).to_be_visible()
    expect(gm.button("Reverse")).to_have_accessible_description(
        "standard action It must stop first"
    )
    expect(gm.dock).to_contain_text("Your first move")
    gm.press("Skip this tip")
    gm.page.reload()
    expect(gm.button("Turn")).to_be_visible()
    expect(gm.dock).not_to_contain_text("Your first move")


def test_all_six_actions_in_two_browsers_and_after_a_restart(tmp_path, person):
    with Server(tmp_path) as server:
        gm = person().open(server.new_table())
        ana = person().join(gm.links()[0], "Ana", "Wagon")

        def both_show(text):
            ana.shows("Wagon", text)
            gm.catches_up_with(ana)
            assert gm.pieces() == ana.pieces()

        server.load_dice(1)
        ana.press("Accelerate")
        expect(gm.log).to_contain_text("Mara fails Accelerate: 1 + 18 = 19 against DC 20")
        expect(ana.page.locator(".toast.failed")).to_contain_text("Speed stays 25 ft.")
        expect(ana.page.locator(".dice")).to_have_count(0)
        expect(ana.page.locator(".ticker")).not_to_contain_text("fails Accelerate")
        both_show("at 14, 9, facing north, 25 ft")

        server.load_dice(10, 2)
        ana.press("Decelerate")
        expect(gm.page.locator("[data-kind=slide]")).to_be_attached()
        ana.press("Go")
        expect(gm.log).to_contain_text("Wagon slides 10 ft")
        both_show("at 14, 7, facing north, 0 ft")

        ana.drive("Reverse")
        both_show("at 14, 9, facing north, 0 ft")

        ana.choose("Feet to accelerate", "+5 ft: speed 5, Turn DC 20, past the turn right")
        ana.drive("Accelerate")
        both_show("at 14, 8, facing north, 5 ft")

        ana.press("Turn")
        ana.press("Turn left")
        ana.page.get_by_role("slider").fill("0")
        for watcher in (ana, gm):
            expect(watcher.page.get_by_label("Turning area, 30 by 30 feet")).to_be_visible()
        gm.press("Play for Ana")
        expect(gm.page.get_by_role("slider")).to_have_value("0")
        ana.press("Go")
        both_show("at 10, 2, facing west, 5 ft")

        ana.press("Keep It Going")
        ana.press("Swerve left")
        ana.press("Go")
        both_show("at 9, 3, facing west, 5 ft")

        ana.press("Accelerate")
        board = ana.pieces()
        server.restart()
        for one, button in ((ana, "Go"), (gm, "Play for Ana")):
            one.page.reload()
            expect(one.button(button)).to_be_visible()
        gm.catches_up_with(ana)
        assert gm.pieces() == ana.pieces() == board
        ana.tap_square(3, 7)
        ana.press("Go")
        ana.press("Uncontrolled")
        expect(gm.log).to_contain_text("Wagon is uncontrolled. Speed 30 → 5 ft.")
        both_show("facing west, 5 ft")


def test_a_card_shows_where_success_and_failure_lead(gm):
    gm.button("Decelerate").hover()
    expect(gm.dock).to_contain_text("slides 5 ft (25%), 10 ft (25%), 15 ft (25%), 20 ft (25%)")
    expect(gm.dock).to_contain_text("Failure 5% Same speed, may swerve: 25 ft.")
    expect(gm.dock).to_contain_text("Next Turn DC 25. Stopping takes 30–45 ft.")
    gm.switch("Rules", "Show the odds", on=False)
    expect(gm.dock).not_to_contain_text("%")


def test_steps_can_be_tapped_and_taken_back(gm):
    gm.press("Keep It Going")
    gm.tap_square(16, 13)
    expect(gm.dock).to_contain_text("20 ft still to steer")
    gm.tap_square(17, 12)
    expect(gm.dock).to_contain_text("10 ft still to steer")
    gm.press("Take a step back")
    expect(gm.dock).to_contain_text("20 ft still to steer")
    gm.press("Go")
    gm.shows("Wagon", "at 15, 9")


def test_out_of_combat_nobody_rolls_and_a_standard_turn_drives_on(gm):
    gm.switch("Rules", "In combat", on=False)
    gm.switch("Rules", "Wide turns", on=False)
    gm.press("Turn")
    expect(gm.log).to_contain_text("10 (taking 10) + 18 = 28 against DC 5")
    for key in ("w", "w", "w", "w", "q", "Enter"):
        gm.page.keyboard.press(key)
    gm.shows("Wagon", "at 9, 8, facing west")


def test_a_move_plays_out_step_by_step(server, person):
    gm = person(painted=True, reduced_motion="no-preference").open(server.new_table())
    gm.page.locator(".moving").evaluate("""(stage) => {
        window.seen = new Set();
        new MutationObserver(() => seen.add(stage.firstChild?.style.transform))
            .observe(stage, { attributeFilter: ["style"], subtree: true });
    }""")
    gm.drive("Decelerate")
    gm.shows("Wagon", "at 14, 11")
    assert gm.page.evaluate("seen.size") > 3
    expect(gm.page.locator(".skid")).to_have_count(3)


def test_the_board_pans_and_zooms_by_mouse_and_keys(gm):
    def square():
        return gm.piece("Mara").bounding_box()

    start = square()
    gm.drag((6, 6), (8, 6))
    assert square()["x"] > start["x"]
    gm.page.keyboard.press("ArrowDown")
    gm.settle()
    assert square()["y"] < start["y"]
    gm.page.keyboard.press("+")
    gm.settle()
    closer = square()["width"]
    assert closer > start["width"]
    gm.page.mouse.wheel(0, 300)
    gm.settle()
    assert square()["width"] < closer
