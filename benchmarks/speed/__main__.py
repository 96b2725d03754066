"""Time Hareg beside its peers, in one run, and print the tables of docs/performance.md.

    python -m benchmarks.speed [PART...]

It needs the `test` extra and the load generator `wrk`. It works in a home of its own, or in
HAREG_TEST_HOME, which then keeps English loaded between runs.
"""

import os
import sys
import tempfile
from pathlib import Path

import hareg
from benchmarks.speed import disambiguation, graph, scoring, service, waits
from benchmarks.speed.measure import Bench, Ratio
from hareg.errors import check_choice
from hareg.settings import Settings

PARTS = {
    "start": waits.first_start,
    "load": graph.loading,
    "pairs": scoring.pairs,
    "matrix": scoring.matrix,
    "single": scoring.single,
    "command": service.command,
    "live": graph.live_queries,
    "http": service.throughput,
    "adcsa": disambiguation.adcsa,
    "crow": disambiguation.crow,
    "edit": graph.edit,
    "waits": waits.everyday,
}


def main(names):
    names = [check_choice("part", name, PARTS) for name in names] or list(PARTS)
    with tempfile.TemporaryDirectory() as scratch:
        kept = os.environ.get("HAREG_TEST_HOME")
        with hareg.open(Settings(home=Path(kept or Path(scratch, "home")))) as wn:
            bench, rows = Bench(wn, Path(scratch)), []
            try:
                for name in names:
                    for row in PARTS[name](bench):
                        print(row, file=sys.stderr, flush=True)
                        rows.append(row)
            finally:
                if not kept:
                    wn.database.stop()
    print("| Work | Hareg | Beside | Ratio | Goal |\n|---|---|---|---|---|")
    print(*(row for row in rows if isinstance(row, Ratio)), sep="\n")
    print("\n| Wait | Time |\n|---|---|")
    print(*(row for row in rows if not isinstance(row, Ratio)), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
