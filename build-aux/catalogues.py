#!/usr/bin/python3
"""Makes the translators' template, merges it into the catalogues in po/, and checks them."""

import argparse
import configparser
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import polib  # type: ignore[import]

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "data/examples"
XGETTEXT = [
    "xgettext",
    "--package-name=kripke-explorer",
    "--files-from=po/POTFILES",
    "--from-code=UTF-8",
    "--add-comments=Translators",
    "--add-location=file",
    "--keyword=_",
    "--keyword=N_",
    "--keyword=C_:1c,2",
    "--keyword=NC_:1c,2",
    "--flag=N_:1:pass-c-format",
    "--flag=C_:2:pass-c-format",
    "--flag=NC_:2:pass-c-format",
    "--output=-",
]
# What src/language/kr-prose.c translates: comments, and strings other than labels.
PROSE = re.compile(r'(?P<label>\blabel\s+)?"(?P<string>(?:[^"\\]|\\.)*)"|# (?P<rest>.+)')
MARKUP = re.compile(r"</?(?:b|i|tt|sub|sup|small|big|span|a)\b[^>]*>|&\w+;")


def example_texts(path: Path) -> Iterator[tuple[str, str]]:
    """Each text of an example, with a hint at where it stands."""
    for line in path.read_text(encoding="utf-8").splitlines():
        for match in PROSE.finditer(line):
            statement = line[: match.start()].strip()
            # "# Bob sees nothing" silences a warning, and so is part of the language.
            if match["rest"] and " sees nothing" not in match["rest"]:
                yield match["rest"].rstrip(), "a comment in the source"
            elif match["string"] and not match["label"]:
                yield re.sub(r'\\(["\\])', r"\1", match["string"]), statement


def gallery_entries() -> Iterator[polib.POEntry]:
    def entry(context: str, text: str, hint: str, path: Path) -> polib.POEntry:
        place = (path.relative_to(ROOT).as_posix(), "")
        return polib.POEntry(
            msgctxt=context, msgid=text, comment=hint, occurrences=[place], flags=["no-c-format"]
        )

    index_path = EXAMPLES / "gallery.ini"
    index = configparser.ConfigParser(interpolation=None)
    index.read(index_path, encoding="utf-8")
    for name in index.sections():
        path, context = EXAMPLES / f"{name}.kripke", f"example {name}"
        yield entry("gallery", index[name]["Section"], "a heading", index_path)
        yield entry(context, index[name]["Name"], "title", path)
        yield entry(context, index[name]["Comment"], "one line in the gallery", path)
        for text, hint in example_texts(path):
            yield entry(context, text, hint, path)


def make_template() -> polib.POFile:
    extracted = subprocess.run(XGETTEXT, cwd=ROOT, check=True, stdout=subprocess.PIPE)
    template = polib.pofile(extracted.stdout.decode())
    seen = set()
    for entry in gallery_entries():
        if entry.msgid_with_context not in seen:
            seen.add(entry.msgid_with_context)
            template.append(entry)
    # A date would make every update change every catalogue.
    del template.metadata["POT-Creation-Date"]
    return template


def catalogues() -> list[Path]:
    codes = re.sub(r"#.*", "", (ROOT / "po/LINGUAS").read_text(encoding="utf-8")).split()
    return [ROOT / "po" / f"{code}.po" for code in codes]


def merge(template: polib.POFile, path: Path) -> None:
    with tempfile.NamedTemporaryFile(suffix=".pot") as file:
        template.save(file.name)
        options = ["--quiet", "--previous", "--add-location=file", "--width=100"]
        subprocess.run(["msgmerge", *options, "-o", path, path, file.name], check=True)


def entry_problems(entry: polib.POEntry) -> Iterator[str]:
    """What msgfmt does not look for."""
    for text in entry.msgstr_plural.values() or [entry.msgstr]:
        if sorted(MARKUP.findall(text)) != sorted(MARKUP.findall(entry.msgid)):
            yield "the markup differs"
        if "\n" in text and "\n" not in entry.msgid:
            yield "a line break was added"


def catalogue_problems(template: polib.POFile, path: Path) -> Iterator[str]:
    command = ["msgfmt", "--check", "--check-accelerators=_", "--output-file=/dev/null", str(path)]
    compiled = subprocess.run(command, stderr=subprocess.PIPE, encoding="utf-8")
    if compiled.returncode != 0:
        yield compiled.stderr
        return
    done = {e.msgid_with_context: e for e in polib.pofile(str(path)).translated_entries()}
    for wanted in template:
        entry = done.get(wanted.msgid_with_context)
        if entry is None:
            problems = ["not translated"]
        elif (entry.msgid_plural, set(entry.flags)) != (wanted.msgid_plural, set(wanted.flags)):
            problems = ["out of date"]
        else:
            problems = list(entry_problems(entry))
        yield from (f"{path.name}: {problem}: {wanted.msgid!r}" for problem in problems)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("verb", choices=["template", "update", "check"])
    verb = parser.parse_args().verb
    template = make_template()
    if verb == "template":
        print(template, end="")
    elif verb == "update":
        for path in catalogues():
            merge(template, path)
    else:
        problems = [p for path in catalogues() for p in catalogue_problems(template, path)]
        for problem in problems:
            print(problem, file=sys.stderr)
        if problems:
            print("Run build-aux/catalogues.py update, then mend po/*.po.", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
