"""Prints the table in docs/performance.md. Name groups to run only those: `python -m benchmarks replay`."""

import sys
import tempfile
from pathlib import Path

from benchmarks import replaying, scaling
from benchmarks.campaign import generate

with tempfile.TemporaryDirectory() as folder:
    small, tenth, large = (Path(folder, f"{entries}.fight") for entries in (100, 10_000, 100_000))
    groups = {
        "replay": replaying.figures(large),
        "commands": scaling.commands(small, large),
        "start-up": scaling.start_up(small),
        "correction": scaling.correction(small, large),
        "bulk": scaling.bulk(tenth, large),
        "crowds": scaling.crowds(small),
        "mob": scaling.mob(small),
    }
    if unknown := set(sys.argv[1:]) - set(groups):
        sys.exit(f"There is no group {min(unknown)}. Choose from {', '.join(groups)}.")
    print("Generating the fights…", file=sys.stderr)
    for path in (small, tenth, large):
        path.with_suffix(".txt").write_text(generate(path, int(path.stem)), encoding="utf-8")
    print("| Work | Ratio | Target |\n|---|---|---|")
    for name in sys.argv[1:] or groups:
        for figure in groups[name]:
            print(figure, flush=True)
