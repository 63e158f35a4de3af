"""Opening a puzzle and announcing, in the real window."""

from colours import GOES, SECOND_AGENT, WORLD
from driver import Window, model_file, run_tests, wait_for, xdotool


def last_world(window):
    """A point in the lowest world, furthest right."""
    x, y = max(wait_for(lambda: window.pixels(WORLD), "a world"), key=lambda at: (at[1], at[0]))
    return x - 10, y - 10


def test_cheryl_by_clicks_and_keys():
    with Window() as window:
        window.click("Cheryl’s birthday", "push button")
        window.find("10 worlds")
        window.expect_count(10)
        window.click("Albert says “I don’t know*")
        window.find("5 worlds")
        window.expect_worlds("July 14", "July 16", "August 14", "August 15", "August 17")
        window.press("Next")
        window.find("3 worlds")
        window.expect_worlds("July 16", "August 15", "August 17")
        window.click("Forward")
        window.find("1 world")
        window.expect_worlds("July 16")
        window.find("✓ passed")
        window.press("Prior")
        window.expect_count(3)
        window.click("First Step")
        window.expect_count(10)
        window.click("Last Step")
        window.expect_count(1)


def test_typed_announcement():
    with Window("cheryl") as window:
        window.expect_count(10)
        assert not window.pixels(GOES)
        window.click("Formula to announce")
        window.type("day != 19 & dya > 14")
        window.find("Column 13: unknown name ‘dya’; did you mean ‘day’?")
        window.press("ctrl+a")
        window.type("~Kv_Bern")
        window.find("Completions")
        window.press("Tab")
        window.type(" month")
        window.find("keeps 8 of 10")
        window.find("¬KvBernard month")
        wait_for(lambda: window.pixels(GOES), "worlds marked as going")
        window.expect_count(10)
        window.press("Return")
        window.find("8 worlds")
        window.find("Your Own Tries")
        window.expect_count(8)
        window.press("ctrl+z")
        window.expect_count(10)
        window.press("ctrl+shift+z")
        window.expect_count(8)
        window.press("Prior")
        window.expect_count(10)
        window.click("Bernard knows birthday", "push button")
        window.expect_worlds("May 19", "June 18")
        window.click("Announcement ~Kv_Bernard month*")
        window.expect_count(8)


def test_world_menu_and_actual_world():
    with Window("cheryl") as window:
        window.expect_count(10)
        place = last_world(window)
        window.click_at(*place)
        window.find("World August 17")
        window.find("day = 17")
        window.click("Make It the Actual World", "label")
        window.find("This is the actual world.")
        window.click_at(*place, button=3)
        window.find("It is not August 17")
        window.press("Return")
        window.expect_count(9)
        window.find("This announcement is false at the actual world*")


def test_picture_controls():
    with Window("cheryl") as window:
        window.expect_count(10)
        x, y = last_world(window)
        area = len(window.pixels(WORLD))
        window.click("Zoom Out")
        wait_for(lambda: len(window.pixels(WORLD)) < 0.7 * area, "smaller worlds")
        window.press("ctrl+0")
        wait_for(lambda: last_world(window) == (x, y), "the picture fitted")
        xdotool("mousemove", x, y, "mousedown", 1, "sleep", 0.1, "mousemove", x + 20, y + 20,
                "sleep", 0.1, "mousemove", x + 100, y + 40, "sleep", 0.1, "mouseup", 1)
        wait_for(lambda: abs(last_world(window)[1] - y - 40) < 3, "the world dragged")
        window.click("Tidy")
        wait_for(lambda: last_world(window) == (x, y), "the world back in its place")
        assert window.pixels(SECOND_AGENT)
        window.click("Show the links of Bernard")
        wait_for(lambda: not window.pixels(SECOND_AGENT), "Bernard's links hidden")


def test_a_step_marks_then_fades():
    with Window("cheryl", animates=True) as window:
        window.expect_count(10)
        place = last_world(window)
        window.press("Next", "Prior", "Next")
        window.expect_count(5)
        wait_for(lambda: last_world(window) == place and not window.pixels(GOES), "the step end")
        canvas = window.box(window.find("Graph of the worlds"))

        # The marks are brief, and a busy machine may miss them, so the step is made until seen.
        def marks_show():
            xdotool("key", "Prior", "sleep", 1.2, "key", "Next")
            return any(window.pixels(GOES, canvas) for _ in range(8))

        wait_for(marks_show, "worlds marked as going")
        window.click("Play")
        window.expect_worlds("July 16")


def test_reduced_motion_leaves_out_the_marks():
    with Window("cheryl", animates=False) as window:
        window.expect_count(10)
        canvas = window.box(window.find("Graph of the worlds"))
        for _ in range(3):
            xdotool("key", "Prior", "sleep", 0.3, "key", "Next")
            assert not any(window.pixels(GOES, canvas) for _ in range(4))
        window.expect_count(5)


def test_parameters_and_big_models():
    with Window("muddy-children") as window:
        window.expect_count(8)
        box = window.box(window.find("n", "spin button"))
        window.click_at(box.x + 20, box.y + box.height / 2)
        window.press("Up")
        window.expect_count(16)
        window.press("ctrl+a", "1", "5", "Return")
        window.find("Too Big to Draw")
        window.find("32768 worlds")
        window.press("Next")
        window.find("32767 worlds")


def test_bad_file_leaves_the_model():
    text = 'title "<b>&"\nagents a\nvar p\nlabel "<{p}&"\nexpect p'
    with model_file(text) as path, Window(path) as window:
        window.expect_worlds("<false&", "<true&")
        window.find("✗ Failed: expect p")
        path.write_text(text + "\nannounce (p")
        window.press("ctrl+r")
        window.click("Show the Error", "push button")
        window.find("Line 6: this ‘(’ is never closed*")
        window.expect_count(2)
        window.click("Gallery")
        window.find("mine.kripke", "push button")
        window.press("ctrl+question")
        window.find("Complete a name", "label")
        window.press("Escape")


run_tests(globals())
