"""Times start-up to the first drawn model against an empty libadwaita window.

Arguments: the programs empty-window and first-model. Fails if the target is missed.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time

ROUNDS = int(os.environ.get("KRIPKE_BENCH_ROUNDS", 41))
MOST_RATIO = 1.5
RENDERERS = {"GTK's default renderer": {},
             "Cairo renderer": {"GSK_RENDERER": "cairo", "GDK_DEBUG": "gl-disable"}}


def processor_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_once(command, environment):
    start, work = time.perf_counter(), processor_time()
    # Waiting with a time limit would poll, and round the time up.
    subprocess.run(["timeout", "60", *command], env=environment, check=True)
    return 1000 * (time.perf_counter() - start), 1000 * (processor_time() - work)


def compare(title, environment):
    commands = [[sys.argv[1]], [sys.argv[2], "cheryl"]]
    # They take turns, so that they meet the same load. The first round fills the caches.
    rounds = [[time_once(command, environment) for command in commands]
              for _ in range(ROUNDS + 1)][1:]
    ratios = []
    for i, measure in enumerate(["elapsed", "processor"]):
        empty, model = (statistics.median(turn[j][i] for turn in rounds) for j in range(2))
        ratios.append(model / empty)
        print(f"{title + ', ' + measure:36} empty {empty:5.0f} ms   Cheryl {model:5.0f} ms   "
              f"{ratios[-1]:.2f} times", flush=True)
    print(f"{title}: at most {MOST_RATIO} times, {'ok' if ratios[0] <= MOST_RATIO else 'MISSED'}")
    return ratios[0] <= MOST_RATIO


with tempfile.TemporaryDirectory() as home:
    base = {name: value for name, value in os.environ.items()
            if not name.startswith(("XDG_", "GSK_")) or name == "XDG_RUNTIME_DIR"}
    base.update(HOME=home, GSETTINGS_BACKEND="memory", GIO_USE_VFS="local")
    sys.exit(not all([compare(title, {**base, **more}) for title, more in RENDERERS.items()]))
