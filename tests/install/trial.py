"""The main job, tried on programs that have been installed in some way.

As a script it takes the command that starts the window and the one that runs `kripke`, each as one
quoted argument, and a folder in which both can read and write.
"""

import json
import os
import pathlib
import shlex
import subprocess
import sys

sys.path.insert(0, str(pathlib.Path(__file__).parents[1] / "gui"))

import driver  # noqa: E402
import pyatspi  # noqa: E402

# Its layout can only come from Graphviz.
PUZZLE = """title "Five doors"
agents Ann, Bob
var door in 1..5
Ann sees door mod 2
Bob sees door > 2
layout circo
"""


class PackagedWindow(driver.Window):
    """One that is started through a sandbox, and so is known by name and not by process."""

    def __init__(self, command, *arguments):
        own = sys.argv[1]
        sys.argv[1] = command[0]
        super().__init__(*command[1:], *arguments)
        sys.argv[1] = own

    def find_application(self):
        assert self.process.poll() is None, "the program ended"
        desktop = pyatspi.Registry.getDesktop(0)
        return next((app for app in desktop
                     if app and app.name == "kripke-explorer" and app.childCount > 0), None)


def run(command, *arguments, **options):
    result = subprocess.run([*command, *map(str, arguments)], capture_output=True, text=True,
                            **options)
    assert result.returncode == 0, f"{arguments} failed: {result.stderr}"
    return result


def try_command(kripke):
    assert run(kripke, "eval", "cheryl", "birthday").stdout == "(July, 16)\n"
    # Only the helper can read DOT.
    graph = 'graph { u -- v [label="a"]; v -- w [label="b"] }'
    assert json.loads(run(kripke, "eval", "-", "worlds", input=graph).stdout) == 3


def try_window(explorer, folder, is_thorough=False):
    path = pathlib.Path(folder, "doors.kripke")
    path.write_text(PUZZLE)
    # Flatpak hands over a file between these marks through the document portal.
    arguments = ["@@", str(path), "@@"] if "--file-forwarding" in explorer else [str(path)]
    with PackagedWindow(explorer, *arguments) as window:
        window.expect_count(5)
        assert not window.lookup("Graphviz*"), "the layout is only a stand-in"
        window.press("ctrl+l")
        window.type("Bob knows door > 2")
        window.find("keeps 3 of 5")
        window.press("Return")
        window.expect_count(3)
        window.find("Your Own Tries")
        if picture := os.environ.get("KRIPKE_TRIAL_PICTURE"):
            subprocess.run(["import", "-silent", "-window", "root", picture], check=True)
        if is_thorough:
            window.press("alt+3")
            window.find("Source text")
            window.press("ctrl+End")
            window.type("# saved")
            window.press("ctrl+s")
            driver.wait_for(lambda: "# saved" in path.read_text(), "the file saved")
        window.press("F1")
        window.find("a knows the value of x")


if __name__ == "__main__":
    try_command(shlex.split(sys.argv[2]))
    try_window(shlex.split(sys.argv[1]), sys.argv[3], is_thorough=True)
