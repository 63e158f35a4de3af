"""Meets limits in the real window, which must keep the document as it was."""

import os

from driver import Window, descendants, model_file, run_tests, wait_for

PUZZLE = ("param n = 3\nagents a[1..n]\nvar p\nlet f(g) = ~~~~~~~~~~g\n"
          "let ten(g) = f(f(f(f(f(f(f(f(f(f(g))))))))))\n"
          "let deep(g) = ten(ten(ten(ten(ten(g)))))\n")
MORE = "var y in 1..30000000\nminimize"


def shows(window, words):
    return [node.name for node in descendants(window.application) if words in node.name]


def test_limits_cost_nothing():
    with model_file(PUZZLE) as path, Window(path) as window:
        window.expect_count(2)
        window.press("ctrl+l")
        window.type("deep(~p)")
        window.press("Return")
        wait_for(lambda: shows(window, "limit of nesting 500 deep"), "the limit on nesting")
        window.press("ctrl+a")
        window.type("deep(p)")
        window.press("Return")
        window.expect_worlds("p")

        spinner = window.find("n", "spin button")
        box = window.box(spinner)
        window.click_at(box.x + 20, box.y + box.height / 2)
        window.press("ctrl+a", "1", "0", "0", "1", "Return")
        window.answer("The Model Was Not Changed", "Escape")
        wait_for(lambda: spinner.queryValue().currentValue == 3, "the old value")

        os.truncate(path, (64 << 20) + 1)
        window.press("ctrl+r")
        window.answer("Could Not Open “mine.kripke”", "Escape")
        path.write_text(PUZZLE)

        window.press("alt+3")
        window.find("Source text")
        window.press("ctrl+End")
        window.type(MORE.replace("\n", "\r"))
        refusal = wait_for(lambda: shows(window, "listed worlds"), "the limit on worlds")
        assert "--max-worlds" not in refusal[0]
        window.press("Escape", "ctrl+s")
        wait_for(lambda: path.read_text() == PUZZLE + MORE, "the text saved")


def test_thousands_of_parameters():
    text = "".join(f"param n{i} = 1\n" for i in range(3000)) + "var p\n"
    with model_file(text) as path, Window(path) as window:
        window.expect_count(2)
        window.find("n31", "spin button")
        assert shows(window, "The other parameters can be changed in the source.")
        assert not shows(window, "n32")


def check_longest_story():
    """Workers have stacks of their own, and the main thread frees the story."""
    text = (f"agents a\nvar p\nactual p\nannounce {'K_a ' * 499}true & true\n"
            f"repeat 99998: announce true\nannounce {'~' * 500}p\n")
    with model_file(text) as path, Window(path) as window:
        window.expect_count(2)
        window.press("Next", "ctrl+y", "ctrl+Next")
        window.expect_worlds("p")


if os.environ.get("KRIPKE_TEST_FULL_SIZE"):
    test_longest_story = check_longest_story

run_tests(globals())
