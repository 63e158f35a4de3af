"""“What is my number?” and the Russian cards, walked through in the real window."""

from colours import THIRD_AGENT
from driver import Window, model_file, run_tests, wait_for


def test_what_is_my_number():
    with Window("what-is-my-number") as window:
        window.find("5310 worlds in the window")
        window.find("1 of 90 components", "label")
        window.expect_count(11)
        assert "50, 20, 30" in window.worlds()
        # The furthest of Cath's links trails off from a world at the window's edge.
        window.click_at(*max(wait_for(lambda: window.pixels(THIRD_AGENT), "Cath's links")))
        window.expect_count(13)
        assert any("110" in label for label in window.worlds())
        window.click("Tidy")
        window.press("Next", "Next", "Next")
        window.find("5148 worlds in the window")
        wait_for(lambda: "10, 20, 10" not in window.worlds(), "the root pruned")
        assert any("110" in label for label in window.worlds())
        window.click("Last Step")
        window.expect_worlds("50, 20, 30")
        window.click("least", "spin button")
        window.press("ctrl+a", "0", "Return")
        window.expect_worlds("50, 20, 30", "50, 25, 25")


def test_components_and_sweep():
    with Window("what-is-my-number-bounded") as window:
        window.click("1 of 31 components", "label")
        window.find("All components")
        window.press("Down", "Return")
        wait_for(lambda: window.worlds()[:1] == ["0, 1, 1"], "the component of 011")
        window.expect_count(32)
        window.press("ctrl+u")
        window.find("7; 85 · 42 · 14 · 0; no world; no world")
        window.find("11; 199 · 110 · 44 · 8; ✓ true; ✓ true")
        window.find("13; 274 · 156 · 64 · 14; ✗ false; ✓ true")
        window.find("14; 316 · 182 · 76 · 16; ✗ false; ✗ false")
        window.click("8; 109 · 56 · 20 · 2; ✓ true; ✓ true")
        window.find("2 worlds")
        window.expect_worlds("2, 1, 1", "2, 1, 3")


def test_kinds_of_announcement():
    with Window("russian-cards") as window:
        window.find("140 worlds")
        window.press("ctrl+k")
        window.find("keeps 8 of 140")
        window.find("keeps 4 of 140")
        window.find("keeps 0 of 140")
        window.find("The same as: “What I see is 012”")
        window.click("Anne says “I have 012, or none*")
        window.click("Formula to compare")
        window.press("ctrl+a")
        window.type("Crow_is_ignorant")
        window.find("✗ Unsuccessful: saying it makes it false at 4 worlds: 012|345|6*")
        window.press("Escape", "Escape", "Escape")  # the completions, the text, the page
        window.find("Table of the worlds")


def test_search():
    with Window("russian-cards-search") as window:
        window.find("140 worlds")
        window.press("ctrl+shift+f")
        window.find("60 with 5 alternatives")
        window.find("minimal and maximal")
        window.click("012 034 056 136 245")
        window.find("20 worlds")
        window.click("Turn 2: Bill")
        window.find("3 worlds")


def test_a_search_goes_with_its_try():
    text = "agents a\nvar x in 1..4\na sees x\nactual x = 1\n"
    with model_file(text) as path, Window(path) as window:
        window.expect_count(4)
        window.press("ctrl+l")
        window.type("x < 4")
        window.press("Return")
        window.expect_count(3)
        window.press("ctrl+shift+f")
        window.find("Goal")
        window.type("worlds <= 2")
        window.press("Return")
        window.find("2 with 2 alternatives")
        window.find("After your try*")
        window.press("End", "Return")
        window.expect_count(2)
        window.press("ctrl+z")
        window.expect_count(3)
        window.click("Delete This Step")
        window.expect_count(4)
        assert window.lookup("2 with 2 alternatives") is None


def test_a_stopped_search_is_incomplete():
    text = "agents a\nvar x in 1..60\na sees x\nactual x = 1\n"
    with model_file(text) as path, Window(path) as window:
        window.expect_count(60)
        window.press("ctrl+shift+f")
        window.find("Goal")
        window.type("worlds <= 2")
        window.press("Return")
        window.find("59 with 2 alternatives")
        window.click("New search", "label")
        window.click("Goal")
        window.press("ctrl+a")
        window.type("(worlds * worlds) mod 4 = 2")
        window.press("Return")
        window.click("Stop", "label")
        window.find("incomplete*")


run_tests(globals())
