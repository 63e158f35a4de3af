"""The summary of a model too large to list, in the real window."""

import math
import pathlib

import driver
from driver import model_file, run_tests, wait_for

MUDDY = pathlib.Path(__file__).parent / "../puzzles/cases/muddy-children.kripke"


class Window(driver.Window):
    ignored = ("KrStoryPanel", "KrSuggestionBar", "KrSidePanel")


def expect_first_group(window, value, count):
    """The rows are many, so the list is found once and only its first is read."""
    def is_shown():
        first = window.groups.getChildAtIndex(0)
        return first and first.name.startswith(f"{value}: {count} world")

    wait_for(is_shown, f"{count} worlds with the value {value} first")


def test_a_huge_range_is_put_in_bands():
    with model_file("agents a\nvar x in 1..1000000000\na sees x > 5\n") as path:
        with Window(path) as window:
            window.find("Groups: x / 10000000")
            window.groups = window.find("Groups of worlds")
            wait_for(lambda: window.groups.childCount == 101,
                     "a row for every band")


def test_a_hundred_muddy_children():
    text = MUDDY.read_text().replace("n = 3", "n = 100").replace("k = 3", "k = 60")
    with model_file(text) as path, Window(path) as window:
        window.find("Groups: count i in 1..100: muddy[i]")
        window.groups = window.find("Groups of worlds")
        expect_first_group(window, 0, 1)
        for step in (1, 2):
            window.press("Next")
            expect_first_group(window, step, math.comb(100, step))
        window.press(*["Next"] * 58)
        expect_first_group(window, 60, math.comb(100, 60))

        window.press("ctrl+l")
        window.type("forall i in 3..100: muddy[i]")
        window.find("✗ none would be left")
        window.press("Return")
        expect_first_group(window, 98, 1)
        window.click("As Graph", "label")
        window.expect_count(4)


run_tests(globals())
