"""The window in each language on a small screen, and mirrored."""

import os
import pathlib
import subprocess

import polib

from driver import Window, find_x_windows, run_tests, wait_for, xdotool

PO = pathlib.Path(__file__).resolve().parents[2] / "po"


def read_catalogue(code):
    catalogue = polib.pofile(str(PO / f"{code}.po"))
    return lambda english, context=None: catalogue.find(english, msgctxt=context or False).msgstr


def test_each_language_fits_a_small_screen():
    for path in sorted(PO.glob("*.po")):
        _ = read_catalogue(path.stem)
        os.environ["LANGUAGE"] = path.stem
        with Window("cheryl") as window:
            window.find(_("Graph of the worlds"))
            frame = window.application[0]
            assert _("Cheryl’s birthday", "example cheryl") in frame.name, frame.name
            window.press("alt+3")
            text = window.find(_("Source text"), "text").queryText()
            assert _("Then so do I.", "example cheryl") in text.getText(0, text.characterCount)
            xdotool("windowsize", find_x_windows(frame.name)[0], 1024, 600)
            wait_for(lambda: frame.queryComponent().getSize()[0] <= 1024
                     and frame.queryComponent().getSize()[1] <= 600, f"{path.stem} fit")


def read_ink(box):
    """A '#' for each column of pixels that has ink in it, and a space for each other."""
    crop = f"{box.width}x{box.height}+{box.x}+{box.y}"
    greys = subprocess.run(["import", "-silent", "-window", "root", "-crop", crop, "-depth", "8",
                            "gray:-"], check=True, capture_output=True).stdout
    return "".join("#" if min(greys[x::box.width]) < 150 else " " for x in range(box.width))


def test_a_mirrored_window_keeps_a_label_in_order():
    # GTK takes its direction from Hebrew, and the words come from the next language.
    os.environ["LANGUAGE"] = "he:de"
    _ = read_catalogue("de")
    with Window("sum-and-product") as window:
        window.press("ctrl+Page_Down", "alt+5")
        label = window.find("4, 13", "label")
        assert window.box(window.find(_("Steps"))).x > window.box(label).x

        def begins_with_the_short_number():
            ink = read_ink(window.box(label)).strip()
            space = max(ink.split("#"), key=len)
            return 0 < ink.find(space) < len(ink) - ink.find(space) - len(space)

        wait_for(begins_with_the_short_number, "4 to the left of 13")


run_tests(globals())
