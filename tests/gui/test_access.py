"""The window through the keyboard and AT-SPI alone, and on a small screen."""

import os
from unittest import mock

import pyatspi

from driver import Window, descendants, find_x_windows, model_file, run_tests, wait_for, xdotool

CONTROLS = {"push button", "toggle button", "check box", "radio button", "combo box", "text",
            "entry", "spin button", "slider", "page tab", "menu item", "check menu item",
            "radio menu item", "image", "list item", "table row"}
SMALL_SCREEN = (1024, 600)
SCREENS = {"KrTableView": ["alt+2"], "KrNeighbourhoodView": ["alt+4"], "KrListView": ["alt+5"],
           "KrSummaryView": ["alt+6"], "KrWhyPanel": ["ctrl+y"], "KrClassesPanel": ["ctrl+shift+k"],
           "KrSearchPanel": ["ctrl+shift+f"], "KrCompareView": ["ctrl+k"],
           "KrSweepView": ["ctrl+u"], "KrBisimulationView": ["ctrl+b"],
           "KrActionsView": ["alt+7"], "KrExercisePanel": ["alt+1", "ctrl+shift+j"],
           "KrSourceView": ["alt+3", "ctrl+f"], "KrStartPage": ["ctrl+g"]}
FIXTURES = {"AdwHeaderBar", "KrStoryPanel", "KrAnnounceBar", "KrGraphView", "KrDetailsPanel"}


class Listener(Window):
    """Hears of the focus as a screen reader does: by events."""

    def __enter__(self):
        self.focused = []
        pyatspi.Registry.registerEventListener(self.hear, "object:state-changed:focused")
        return super().__enter__()

    def __exit__(self, *details):
        pyatspi.Registry.deregisterEventListener(self.hear, "object:state-changed:focused")
        super().__exit__(*details)

    def hear(self, event):
        if event.detail1:
            self.focused.append(event.source)

    def move(self, *keys):
        """Returns the widget that the keys gave the focus."""
        for key in keys:
            before = len(self.focused)
            self.press(key)
            wait_for(lambda: len(self.focused) > before, f"{key} move the focus")
        return self.focused[-1]

    def reach(self, name, *keys):
        self.press(*keys)
        wait_for(lambda: self.focused and self.focused[-1].name == name, f"the focus on {name}")
        return self.focused[-1].description.split("\n")

    def expect_remark(self, sentence):
        world = self.focused[-1]
        wait_for(lambda: world.description.startswith(sentence), sentence)

    def read_worlds(self, picture):
        return {world.name: world.description.split("\n") for world in picture[0]}

    def expect_read(self, picture, *names):
        wait_for(lambda: list(self.read_worlds(picture)) == list(names), f"the worlds {names}")


def test_cheryl_by_keys_and_at_spi():
    with Listener("cheryl") as window:
        window.expect_count(10)
        graph = window.find("Graph of the worlds")
        status = next(node for node in descendants(window.application, FIXTURES | set(SCREENS))
                      if node.getRoleName() == "status bar")

        def announce(formula, result):
            window.type(formula)
            window.press("Return")
            wait_for(lambda: result in status.name.split("\n"), result)

        assert window.reach("May 15", "Home") == [
            "month = May", "day = 15",
            "Albert considers 3 worlds possible", "May 15, May 16, May 19",
            "Bernard considers 2 worlds possible", "May 15, August 15"]
        window.reach("May 16", "1")
        window.reach("July 16", "2")
        window.reach("May 16", "f")
        window.press("g")
        window.reach("May 19", "f")
        window.press("2")
        window.expect_remark("No other link of Bernard leads to a world in the picture.")
        assert window.move("Tab").getRoleName() != "list item", "Tab stays among the worlds"

        window.move("ctrl+l")
        window.type("K_Albert ~(Bernard knows birthday)")
        wait_for(lambda: window.read_worlds(graph)["May 15"][0] == "This world would go.", "a mark")
        assert window.read_worlds(graph)["July 14"][0] == "This world would stay."
        announce(" ", "Kept 5 of 10 worlds.")
        window.expect_read(graph, "July 14", "July 16", "August 14", "August 15", "August 17")
        announce("Bernard knows birthday ", "Kept 3 of 5 worlds.")

        window.press("alt+2")
        table = window.find("Table of the worlds")
        window.expect_read(table, "July 16", "August 15", "August 17")
        window.reach("August 17", "End")
        assert "August 15, August 17" in window.reach("August 15", "1")
        window.move("ctrl+l")
        announce("Albert knows birthday ", "Kept 1 of 3 worlds.")
        window.expect_read(table, "July 16")


@mock.patch.dict(os.environ, ADW_DEBUG_HIGH_CONTRAST="1")
def test_following_arrows_in_high_contrast():
    with model_file("logic K\nagents a\nworld u\nworld v\nworld w\nactual v\n"
                    "a: u -> v, u -> w, w -> v\n") as path, Listener(path) as window:
        window.expect_count(3)
        wait_for(lambda: window.pixels(bytes.fromhex("000000")), "outlines in pure black")
        assert window.reach("u", "Home") == ["a considers 2 worlds possible", "v, w"]
        assert window.reach("v", "f")[0] == "This is the actual world."
        window.reach("w", "shift+f")
        window.reach("v", "f")
        window.press("f")
        window.expect_remark("No other link of a leads to a world in the picture.")


def list_nameless(node, place=()):
    """GTK names a widget after its type when it has nothing better. Reading is slow, so the first
    rows of a list stand for the rest."""
    name, role = node.name, node.getRoleName()
    if name.startswith("Kr") and role == "filler" and node.queryComponent().getSize()[0] == 0:
        return
    if role == "list item" and place[-1] == "GtkListView":  # A drop-down's choice is its label.
        name = name or next((part.name for part in descendants(node)
                             if part.getRoleName() == "label"), "")
    if role in CONTROLS and (not name or name.startswith(("Gtk", "Adw", "Kr"))):
        if node.getState().contains(pyatspi.STATE_FOCUSABLE):
            yield f"{role} {name!r} in {' > '.join(place[-4:])}"
    count = node.childCount if role != "label" else 0
    for index in range(min(count, 2) if role in ("list", "list box") else count):
        child = node.getChildAtIndex(index)
        if child is not None:
            yield from list_nameless(child, (*place, name))


def test_every_screen_is_named_and_fits():
    with Listener("muddy-children") as window:
        window.find("Graph of the worlds")
        frame = window.application[0]
        xdotool("windowsize", find_x_windows(frame.name)[0], *SMALL_SCREEN)
        wait_for(lambda: frame.queryComponent().getSize()[0] <= SMALL_SCREEN[0], "a small window")
        faults = set()

        def check(node):
            faults.update(list_nameless(node))
            top = node
            while top.parent.getRoleName() != "application":
                top = top.parent
            width, height = top.queryComponent().getSize()
            assert width <= SMALL_SCREEN[0] and height <= SMALL_SCREEN[1], node.name

        def open_window(title, key):
            window.press(key)
            window.enter_dialog(title)
            return wait_for(lambda: next(
                (top for top in window.application if top.name == title), None), title)

        window.reach("000", "Home")
        check(frame)
        stops = [window.move("Tab")]
        while stops[-1].name != "Graph of the worlds":
            stops.append(window.move("Tab"))
            assert stops[-1] not in stops[:-1], "Tab does not come round"
        assert {"Main Menu", "Forward", "Who Speaks", "Details"} <= {stop.name for stop in stops}
        for title, key in [("Export the Graph", "ctrl+e"), ("Keyboard Shortcuts", "ctrl+question"),
                           ("Kripke Explorer Help", "F1")]:
            check(open_window(title, key))
            window.answer(title, "Escape")
        for part, keys in SCREENS.items():
            window.ignored = (FIXTURES | set(SCREENS)) - {part}
            window.press(*keys)
            check(window.find(part))
        open_window("Untitled", "ctrl+n")
        window.ignored = {*SCREENS, "AdwHeaderBar"}
        faults.update(list_nameless(window.find("KrDrawPanel")))
        assert not faults, "\n".join(sorted(faults))


run_tests(globals())
