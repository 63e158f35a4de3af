#!/usr/bin/python3
"""Makes a Flatpak runtime out of installed Debian packages, and prints a manifest that uses it.

Usage: local_runtime.py MANIFEST FOLDER PACKAGE...

The runtime has the packages and all that they depend on, and is its own SDK. It is installed in
the user's Flatpak installation, which FLATPAK_USER_DIR can move. The printed manifest is MANIFEST
with only its last module, since the runtime has the libraries of the others.
"""

import glob
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys

RUNTIME = "org.kripke.LocalRuntime"
BRANCH = "local"
BASE = ["bash", "dash", "coreutils", "findutils", "grep", "sed", "libc-bin", "shared-mime-info"]
UNWANTED = re.compile(r"/usr/share/(doc|man|info|locale|lintian|gtk-doc)/")
# What the packages' scripts make, and so no package lists.
GENERATED = [
    "/usr/bin/cc",
    "/usr/lib/*/gdk-pixbuf-2.0/*/loaders.cache",
    "/usr/lib/*/graphviz/config*",
    "/usr/share/glib-2.0/schemas/gschemas.compiled",
    "/usr/share/icons/*/icon-theme.cache",
    "/usr/share/mime/mime.cache",
]


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def names_in(relations: str) -> list[str]:
    return re.findall(r"(?:^|[,|])\s*([a-z0-9][a-z0-9+.-]+)", relations)


def with_dependencies(wanted: list[str]) -> dict[str, str]:
    """The version of each installed package that `wanted` needs, directly or not."""
    fields = "${db:Status-Status}\t${Package}\t${Version}\t${Provides}\t${Pre-Depends},${Depends}\n"
    packages: dict[str, tuple[str, str]] = {}
    providers: dict[str, str] = {}
    for line in output_of("dpkg-query", "--show", f"--showformat={fields}").splitlines():
        status, name, version, provides, depends = line.split("\t")
        if status == "installed":
            packages[name] = (version, depends)
            providers.update(dict.fromkeys(names_in(provides), name))
    found: dict[str, str] = {}
    waiting = list(wanted)
    while waiting:
        name = waiting.pop()
        if name in found:
            continue
        found[name], depends = packages[name]
        for choice in depends.split(","):
            met = [n if n in packages else providers.get(n) for n in names_in(choice)]
            waiting.extend([n for n in met if n is not None][:1])
    return found


def add_file(path: str, files: pathlib.Path, follows_link: bool) -> None:
    """A runtime's files are mounted at /usr, and those in its etc/ appear in /etc."""
    real = os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
    if not real.startswith(("/usr/", "/etc/")) or UNWANTED.match(real):
        return
    copy = files / real.removeprefix("/usr").lstrip("/")
    if not os.path.exists(real) or os.path.lexists(copy):
        return
    if os.path.islink(real) or not os.path.isdir(real):
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(real, copy, follow_symlinks=follows_link)


def assemble(packages: list[str], tree: pathlib.Path) -> None:
    files = tree / "usr"
    for path in output_of("dpkg-query", "--listfiles", *packages).splitlines():
        if path.startswith("/"):
            add_file(path, files, follows_link=False)
    for pattern in GENERATED:
        for path in glob.glob(pattern):
            add_file(path, files, follows_link=True)
    (files / "bin/ldconfig").symlink_to("../sbin/ldconfig")
    (tree / "files").mkdir()
    ref = f"{RUNTIME}/{output_of('flatpak', '--default-arch').strip()}/{BRANCH}"
    (tree / "metadata").write_text(f"[Runtime]\nname={RUNTIME}\nruntime={ref}\nsdk={ref}\n")


def install(packages: dict[str, str], folder: pathlib.Path) -> None:
    stamp, tree, repo = folder / "packages.json", folder / "tree", folder / "repo"
    is_installed = RUNTIME in output_of("flatpak", "list", "--user", "--columns=application")
    if is_installed and stamp.exists() and json.loads(stamp.read_text()) == packages:
        return
    for stale in (tree, repo):
        shutil.rmtree(stale, ignore_errors=True)
    assemble(list(packages), tree)
    # A bare repository saves compressing it all.
    output_of("ostree", "init", f"--repo={repo}", "--mode=bare-user-only")
    output_of("flatpak", "build-export", "--runtime", "--disable-fsync", str(repo), str(tree),
              BRANCH)
    output_of("flatpak", "remote-add", "--user", "--if-not-exists", "--no-gpg-verify",
              "kripke-local", repo.as_uri())
    output_of("flatpak", "install", "--user", "--noninteractive", "--reinstall", "kripke-local",
              f"runtime/{RUNTIME}//{BRANCH}")
    shutil.rmtree(tree)
    stamp.write_text(json.dumps(packages))


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    manifest = json.loads(pathlib.Path(sys.argv[1]).read_text())
    install(with_dependencies(BASE + sys.argv[3:]), pathlib.Path(sys.argv[2]).resolve())
    # Debian 12's flatpak-builder wants an AppStream tool that the runtime does not have.
    manifest.update({"runtime": RUNTIME, "sdk": RUNTIME, "runtime-version": BRANCH,
                     "modules": manifest["modules"][-1:], "appstream-compose": False})
    manifest.setdefault("build-options", {})["env"] = {
        name: value for name, value in os.environ.items()
        if name.startswith("CCACHE_") and name != "CCACHE_DIR"}
    print(json.dumps(manifest, indent=2))


if __name__ == "__main__":
    main()
