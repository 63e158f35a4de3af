"""Private steps, ready-made forms, the limit on size, and bisimulation, in the real window."""

from driver import Window, descendants, model_file, run_tests, wait_for

UNREAD = ("AdwHeaderBar", "KrSuggestionBar")
COIN = "agents a, b\nvar heads\nactual heads\n"
HUGE = """agents a
var x in 1..45000
var full in 0..1
where full = 0
a sees x
actual x = 1
action spill { event e: true set full := 2 }
action copy {
  for i in 1..460: event e[i]: true
}
do copy.e[1]
"""


def choose(window, shortcut, letter):
    """The menu opens a frame or two after its key."""
    window.press(shortcut)
    wait_for(lambda: any(node.getRoleName() == "menu" and window.box(node).width > 0
                         for node in descendants(window.find("KrAnnounceBar"))), "the menu")
    window.press(letter)


def test_whisper_compare_and_lie():
    with model_file(COIN) as path, Window(path) as window:
        window.ignored = UNREAD + ("KrStoryPanel",)
        window.expect_count(2)
        choose(window, "ctrl+shift+h", "s")
        window.find("Who is told in secret:")
        window.type("~heads")
        window.press("Return")
        window.find("Do It Anyway")
        window.expect_count(2)
        window.click("heads", "push button")
        window.find("makes 3 from 2")
        window.click("Whisper*", "push button")
        window.expect_worlds("∅ · skip", "heads · told", "heads · skip")

        window.press("ctrl+b")
        window.find("Not Bisimilar")
        window.click("Why True?")
        window.find("Why it is true at (heads · told)")
        window.click("Right World")
        window.press("Down", "Return")
        window.find("∅ · skip is paired with ∅ · skip")

        window.press("alt+1", "Prior")
        choose(window, "ctrl+shift+a", "l")
        window.find("a lies to b: ~heads*")
        window.type("false ")
        window.find("a lies to b: false*")
        window.press("Escape", "Escape")
        choose(window, "ctrl+shift+a", "p")
        window.find("makes 4 from 2")
        window.press("Return")
        window.expect_count(4)


def test_too_large():
    with model_file(HUGE) as path, Window(path) as window:
        window.ignored = UNREAD + ("KrNeighbourhoodView", "KrSidePanel")
        window.find("The story stops at line 11, which would make 20700000 worlds from 45000.*")
        window.press("ctrl+l")
        window.type("do spill.e")
        window.press("Return")
        window.find("Line 7 of the file*")
        window.press("ctrl+a")
        window.type("do copy.e[2] ")
        window.find("This would make 20700000 worlds from 45000.*")
        window.find("Leaves 1 world, and the step makes 460.")
        window.click("Keep Reachable First")
        window.find("Action do copy.e[2]: 460 worlds")
        window.click("Keep Reachable First")
        window.find("Action do copy.e[1]: 460 worlds")


run_tests(globals())
