"""Installs the built tree under a DESTDIR, moves it, and uses it with the checkout hidden."""

import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile

from trial import driver, run, try_command, try_window

ID = "org.kripke.Explorer"
SOURCE = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(sys.argv[1]).resolve().parent

folder = tempfile.TemporaryDirectory()
top = pathlib.Path(folder.name)
prefix = top / "moved élsewhere"
share = prefix / "share"


def install():
    run(["meson"], "install", "-C", BUILD, "--no-rebuild", "--destdir", top / "stage")
    next((top / "stage").rglob("bin/kripke")).parents[1].rename(prefix)
    suppressions = shutil.copy(SOURCE / "build-aux/leaks.supp", top)
    os.environ["LSAN_OPTIONS"] = f"suppressions={suppressions}:print_suppressions=0"


def find_sandbox():
    command = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", "--tmpfs", str(BUILD),
               "--tmpfs", str(SOURCE), "--chdir", "/"]
    if subprocess.run([*command, "true"]).returncode == 0:
        return command
    print("# This system allows no mount namespace, so the checkout stays in sight.")
    return []


def installed(name):
    return [*sandbox, str(prefix / "bin" / name)]


def test_every_part_is_there():
    for path in [f"glib-2.0/schemas/{ID}.gschema.xml", "gtksourceview-5/language-specs/kripke.lang",
                 "man/man1/kripke.1", "man/man1/kripke-explorer.1",
                 "bash-completion/completions/kripke",
                 "bash-completion/completions/kripke-explorer",
                 f"icons/hicolor/scalable/apps/{ID}.svg",
                 f"icons/hicolor/symbolic/apps/{ID}-symbolic.svg",
                 f"icons/hicolor/scalable/mimetypes/{ID}-model.svg"]:
        assert (share / path).is_file(), path
    examples = SOURCE / "data/examples"
    for path in examples.rglob("*.kripke"):
        assert (share / "kripke-explorer/examples" / path.relative_to(examples)).is_file(), path


def test_desktop_file_is_valid():
    assert run(["desktop-file-validate"], share / f"applications/{ID}.desktop").stdout == ""


def test_metainfo_is_valid():
    """The project has no home page, which is the one thing that the validator may miss."""
    command = ["appstreamcli", "validate", "--no-net", "--no-color",
               share / f"metainfo/{ID}.metainfo.xml"]
    result = subprocess.run(command, capture_output=True, text=True)
    faults = re.findall(r"^[EW]: .*", result.stdout, re.MULTILINE)
    assert result.returncode == 0 or faults, result.stdout + result.stderr
    assert all("url-homepage-missing" in fault for fault in faults), faults


def test_files_are_recognised():
    environment = {**os.environ, "XDG_DATA_DIRS": f"{share}:/usr/share", "XDG_DATA_HOME": str(top),
                   "GIO_USE_VFS": "local"}
    run(["update-mime-database"], share / "mime", env=environment)
    run(["update-desktop-database"], share / "applications")
    opened = (share / "applications/mimeinfo.cache").read_text()
    for name, kind in [("a.kripke", "text/x-kripke"), ("a.smcdel.txt", "text/x-smcdel"),
                       ("a.txt", "text/plain")]:
        (top / name).write_text("words\n")
        info = run(["gio"], "info", "-a", "standard::content-type", top / name, env=environment)
        assert f"content-type: {kind}\n" in info.stdout, info.stdout
        assert (f"{kind}={ID}.desktop" in opened) == (kind != "text/plain")


def test_catalogues_are_found():
    messages = share / "locale/tlh/LC_MESSAGES"
    messages.mkdir(parents=True)
    run(["msgfmt"], "-o", messages / "kripke-explorer.mo", "-",
        input='msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8"\n'
              'msgid "Show the version"\nmsgstr "TRANSLATED"\n')
    environment = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "tlh"}
    for name in ["kripke", "kripke-explorer"]:
        assert "TRANSLATED" in run(installed(name), "--help", env=environment).stdout, name


def test_command_works():
    try_command(installed("kripke"))


def test_window_opens_a_puzzle_and_announces():
    try_window(installed("kripke-explorer"), top)


if __name__ == "__main__":
    install()
    sandbox = find_sandbox()
    driver.run_tests(globals())
