"""The help window, and what is remembered from run to run."""

import pathlib
import re
import shutil
import sys
import tempfile

from trial import PackagedWindow, driver
from driver import Window, find_x_windows, wait_for, xdotool

HELP = "Kripke Explorer Help"


def start(program, home, *arguments):
    """A run that keeps its settings in a file under `home`."""
    command = ["env", "GSETTINGS_BACKEND=keyfile", f"XDG_CONFIG_HOME={home}", program]
    return PackagedWindow(command, *arguments)


def width_of(window, name):
    return window.box(window.find(name)).width


def drag(x, y, to_x):
    xdotool("mousemove", x, y, "mousedown", 1, "mousemove", (x + to_x) // 2, y, "sleep", 0.1,
            "mousemove", to_x, y, "sleep", 0.1, "mouseup", 1)


def test_size_panels_and_preferences_are_remembered():
    with tempfile.TemporaryDirectory() as home:
        with start(sys.argv[1], home, "cheryl") as window:
            window.expect_count(10)
            side = window.box(window.find("KrSidePanel"))
            drag(side.x - 1, 400, side.x - 61)
            wait_for(lambda: width_of(window, "KrSidePanel") > side.width + 50, "a wider panel")
            story = window.box(window.find("KrStoryPanel"))
            drag(story.x + story.width, 400, story.x + story.width + 40)
            wait_for(lambda: width_of(window, "KrStoryPanel") > story.width + 30, "a wider story")
            widths = [width_of(window, name) for name in ["KrStoryPanel", "KrSidePanel"]]
            window.press("F9")
            xdotool("windowsize", find_x_windows("Cheryl’s birthday")[0], 1250, 700)
            wait_for(lambda: window.box(window.application[0]).height <= 700, "a smaller window")
            size = window.box(window.application[0])[2:]
            window.press("F10")
            window.find("Style")
            window.press("Up", "Up", "Up", "Up", "Right")
            window.find("Dark")
            window.press("d")
            saved = pathlib.Path(home, "glib-2.0/settings/keyfile")
            wait_for(lambda: "style='dark'" in saved.read_text(), "the style saved")
        with start(sys.argv[1], home, "cheryl") as window:
            window.expect_count(10)
            assert window.box(window.application[0])[2:] == size
            assert not window.lookup("KrSidePanel")
            window.press("F9")
            wait_for(lambda: [width_of(window, name) for name in ["KrStoryPanel", "KrSidePanel"]]
                     == widths, f"panels as wide as {widths}")
            window.border = 5
            assert window.pixels(bytes.fromhex("1e1e1e")), "it is not dark"


def test_a_panel_that_gave_way_to_drawing_comes_back():
    with tempfile.TemporaryDirectory() as home, driver.model_file("agents a\nworld w\n") as path:
        with start(sys.argv[1], home, path) as window:
            window.expect_count(1)
            window.find("KrSidePanel")
            window.press("ctrl+d")
            wait_for(lambda: not window.lookup("KrSidePanel"), "the side panel go")
            window.kill().cleanup()
        with start(sys.argv[1], home, "cheryl") as window:
            window.find("KrSidePanel")


def test_help():
    with Window() as window:
        window.find("Cheryl’s birthday")
        window.ignored = ["Kripke Explorer"]
        window.press("F1")
        window.enter_dialog(HELP)
        window.find("p | q")
        link = window.box(window.find("The language has the details*"))
        window.click_at(link.x + 20, link.y + 10)
        window.find("Text", "label")
        window.press("ctrl+f")
        window.type("FORGETS them")
        wait_for(lambda: window.box(window.find("Installing")).y < 100, "its page alone listed")
        window.find("What is remembered", "label")
        window.type("zz")
        window.find("No Results Found")
        window.press("Escape")
        window.find("Operators at a glance")
        window.answer(HELP, "Escape")


def test_program_without_its_schema_and_manual():
    """It still finds the manual if one happens to be installed under the configured prefix."""
    config = pathlib.Path(sys.argv[1]).with_name("config.h").read_text()
    has_manual = pathlib.Path(re.search(r'PKGDATADIR "(.*)"', config)[1], "docs").exists()
    with tempfile.TemporaryDirectory() as folder:
        program = shutil.copy(sys.argv[1], folder)
        with start(program, folder, "cheryl") as window:
            window.expect_count(10)
            window.press("F9", "F1", "Next")
            window.enter_dialog(HELP)
            window.find("Operators at a glance" if has_manual else "The Manual Is Not Installed")


driver.run_tests(globals())
