"""Drives the real window: xdotool gives it clicks and keys, and AT-SPI reads what it shows.

Outside its own main loop, AT-SPI answers nothing from its cache. Clearing the cache would only add
a call for a widget's state to every other call."""

import collections
import contextlib
import functools
import os
import pathlib
import re
import subprocess
import sys
import tempfile
import time

import pyatspi
from gi.repository import GLib

sys.path.insert(0, str(pathlib.Path(__file__).parents[1] / "support"))

import tap  # noqa: E402

PATIENCE = int(os.environ.get("KRIPKE_TEST_PATIENCE", 90))
SCREEN_WIDTH = 1280
# A bare part of the header bar, where the pointer brings up no tooltip.
RESTING_PLACE = (1010, 20)

Box = collections.namedtuple("Box", "x y width height")


class Leak(AssertionError):
    """A run was right in every other way."""


def xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True)


def find_x_windows(title):
    command = ["xdotool", "search", "--onlyvisible", "--name", f"^{re.escape(title)}$"]
    return subprocess.run(command, capture_output=True, text=True).stdout.split()


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            result = condition()
        except GLib.Error:  # A widget went away while it was being read.
            result = None
        if result:
            return result
        time.sleep(0.1)
    raise AssertionError(f"never saw {what}")


def is_hidden_part(node, name):
    return (name.startswith("Kr") and node.getRoleName() == "filler"
            and node.queryComponent().getSize()[0] == 0)


def is_in_sight(node):
    """Whether a walk from the top would come to it."""
    while node is not None and node.getRoleName() != "application":
        if is_hidden_part(node, node.name):
            return False
        node = node.parent
    return node is not None


def descendants(node, ignored=()):
    """Reading is slow, so it keeps out of our widgets that are hidden or named in `ignored`."""
    yield node
    name = node.name
    if name in ("Graph of the worlds", "Table of the worlds"):  # They have a child for each world.
        return
    if name in ignored or is_hidden_part(node, name):
        return
    for index in range(node.childCount):  # A plain loop asks for the count again at each child.
        child = node.getChildAtIndex(index)
        if child is not None:
            yield from descendants(child, ignored)


@contextlib.contextmanager
def model_file(text=None, name="mine.kripke"):
    """A path in a temporary folder, which holds `text` unless that is None."""
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, name)
        if text is not None:
            path.write_bytes(text.encode())
        yield path


class Window:
    """One run of the program, which must end cleanly: no warning, crash or leak."""

    ignored = ()
    windows_seen = None

    def __init__(self, *arguments, animates=False, home=None, chooses_files=False):
        """`home` is that of a run that was killed. GTK 4.8's file chooser leaks, so a run that
        `chooses_files` is not checked for leaks."""
        self.home = home or tempfile.TemporaryDirectory()
        self.is_killed = False
        settings = os.path.join(self.home.name, ".config", "gtk-4.0")
        os.makedirs(settings, exist_ok=True)
        with open(os.path.join(settings, "settings.ini"), "w") as file:
            file.write(f"[Settings]\ngtk-enable-animations={int(animates)}\n"
                       "gtk-cursor-blink=0\ngtk-font-name=Cantarell 11\n")
            # GTK 4.8 leaks a date whenever it looks for recent files that are too old.
            file.write("gtk-recent-files-max-age=-1\n")
        environment = {name: value for name, value in os.environ.items()
                       if not name.startswith("XDG_") or name == "XDG_RUNTIME_DIR"}
        environment.update(HOME=self.home.name, LC_ALL="C.UTF-8", GSK_RENDERER="cairo",
                           GDK_BACKEND="x11", GDK_DEBUG="gl-disable", GSETTINGS_BACKEND="memory",
                           GIO_USE_VFS="local", G_DEBUG="fatal-warnings")
        if chooses_files:
            environment["LSAN_OPTIONS"] = "detect_leaks=0"
        self.log = tempfile.TemporaryFile("a+", errors="replace")
        self.process = subprocess.Popen([sys.argv[1], *arguments], env=environment, stderr=self.log)

    def __enter__(self):
        try:
            self.application = wait_for(self.find_application, "the window")
        except AssertionError:
            self.process.kill()
            sys.stderr.write(self.read_log())
            raise
        frame = wait_for(lambda: self.application[0].queryComponent().getSize()[0], "its size")
        self.border = (SCREEN_WIDTH - frame) // 2
        xdotool("mousemove", *RESTING_PLACE)
        return self

    def __exit__(self, kind, *_):
        try:
            if kind is None and not self.is_killed:
                self.quit()
        finally:
            self.process.kill()
            self.process.wait()
            sys.stderr.write(self.read_log())
            self.log.close()
            if not self.is_killed:
                self.home.cleanup()

    def read_log(self):
        self.log.seek(0)
        return self.log.read()

    def quit(self):
        """Discards what is unsaved."""
        def has_ended():
            if find_x_windows("Save Changes?"):
                self.answer("Save Changes?", "alt+d")
            return self.process.poll() is not None

        if self.process.poll() is None:
            xdotool("mousemove", *RESTING_PLACE)
            self.press("ctrl+q")
        wait_for(has_ended, "the program end")
        log = self.read_log()
        if self.process.returncode != 0:
            is_leak = "ERROR: LeakSanitizer" in log
            raise (Leak if is_leak else AssertionError)("the program did not end cleanly")

    def kill(self):
        """Returns its home, for another run."""
        self.is_killed = True
        self.process.kill()
        return self.home

    def enter_dialog(self, title):
        """Without a window manager, keys go to the window under the pointer."""
        dialog = wait_for(lambda: find_x_windows(title), f"the dialog {title!r}")[0]
        xdotool("mousemove", "--window", dialog, 30, 30)
        return dialog

    def answer(self, title, key):
        dialog = self.enter_dialog(title)
        self.press(key)
        wait_for(lambda: dialog not in find_x_windows(title), f"the dialog {title!r} go")
        xdotool("mousemove", *RESTING_PLACE)

    def save_as(self, path):
        """Saves under a path that does not exist yet. It needs `chooses_files`."""
        self.press("ctrl+shift+s")
        self.enter_dialog("Save the Model")
        self.press("ctrl+a")
        self.type(str(path))
        self.answer("Save the Model", "Return")
        wait_for(lambda: os.path.exists(path), "the saved file")

    def source(self):
        """The text in the source view."""
        text = self.find("Source text").queryText()
        return text.getText(0, text.characterCount)

    def find_application(self):
        desktop = pyatspi.Registry.getDesktop(0)
        for application in desktop:
            if application and application.get_process_id() == self.process.pid:
                return application if application.childCount > 0 else None
        return None

    def lookup(self, name, role=None):
        """The first widget with that name, or whose name begins so if it ends in '*'."""
        def fits(node, its_name):
            matches = its_name.startswith(name[:-1]) if name[-1] == "*" else its_name == name
            return matches and role in (None, node.getRoleName()) and self.box(node).width > 0

        if self.application.childCount != self.windows_seen:
            self.windows_seen = self.application.childCount
            self.seen = {}
        # A walk of the whole tree is slow, so the widgets that earlier walks met are tried first.
        for node in self.seen.get(name, []):
            try:
                if fits(node, node.name) and is_in_sight(node):
                    return node
            except GLib.Error:  # It has gone.
                pass
        met = collections.defaultdict(list)
        try:
            for node in descendants(self.application, self.ignored):
                its_name = node.name
                met[its_name].append(node)
                if fits(node, its_name):
                    return node
            return None
        finally:
            self.seen.update(met)

    def find(self, name, role=None):
        return wait_for(lambda: self.lookup(name, role), repr(name))

    def box(self, node):
        """On the screen, which the window fills."""
        if "Component" not in pyatspi.listInterfaces(node):
            return Box(0, 0, 0, 0)
        x, y, width, height = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        return Box(x + self.border, y + self.border, width, height)

    def click_at(self, x, y, button=1):
        xdotool("mousemove", int(x), int(y), "sleep", 0.1, "click", button)

    def click(self, name, role=None, button=1):
        def is_under_pointer():
            """A widget that has just appeared may still move."""
            node = self.lookup(name, role)
            if node is None:
                return False
            box = self.box(node)
            xdotool("mousemove", int(box.x + box.width / 2), int(box.y + box.height / 2),
                    "sleep", 0.1)
            return self.box(node) == box

        wait_for(is_under_pointer, repr(name))
        xdotool("click", button)

    def press(self, *keys):
        xdotool("key", "--delay", 60, *keys)

    def type(self, text):
        xdotool("type", "--delay", 25, text)

    def worlds(self):
        canvas = self.lookup("Graph of the worlds")
        return canvas.description.split("; ") if canvas and canvas.description else []

    def expect_worlds(self, *labels):
        wait_for(lambda: self.worlds() == list(labels), f"the worlds {labels}")

    def expect_count(self, count):
        wait_for(lambda: len(self.worlds()) == count, f"{count} worlds drawn")

    def pixels(self, colour, box=None):
        """Where the canvas, or a box, has a colour, as (x, y) in the window."""
        box = box or self.box(self.find("Graph of the worlds"))
        crop = f"{box.width}x{box.height}+{box.x}+{box.y}"
        data = subprocess.run(["import", "-silent", "-window", "root", "-crop", crop,
                               "-depth", "8", "rgb:-"], check=True, capture_output=True).stdout
        found = []
        at = data.find(colour)
        while at >= 0:
            if at % 3 == 0:
                found.append((box.x + at // 3 % box.width, box.y + at // 3 // box.width))
            at = data.find(colour, at + 1)
        return found


def run_again_on_leak(name, test):
    try:
        test()
    except Leak:  # GTK 4.8 now and then leaks an object as it ends. Ours would recur.
        print(f"# {name} leaked, and is run again", flush=True)
        test()


def run_tests(namespace):
    tap.run({name: functools.partial(run_again_on_leak, name, test)
             for name, test in tap.find_tests(namespace).items()})
