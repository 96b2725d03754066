"""What a user waits for, through the command line."""

import csv
import time
from pathlib import Path

from benchmarks.speed.measure import Wait, seconds
from hareg.loader.reference import PROVIDED
from tests import support


def _run(bench, *arguments):
    def run():
        process = support.spawn(bench.wn.settings, *arguments)
        _, said = process.communicate()
        assert process.returncode == 0, said

    return seconds(run)


def _until_served(bench):
    start = time.perf_counter()
    with support.serving(bench.wn.settings):
        return time.perf_counter() - start


def first_start(bench):
    if not bench.wn.settings.home.exists():
        work = f"First `hareg serve`: loading {len(PROVIDED)} lexicons, downloads cached"
        yield Wait(work, _until_served(bench))
        yield Wait("`hareg serve` again, Neo4j stopped", _until_served(bench))
        first = "disambiguate", bench.text(100)
        yield Wait("First `hareg disambiguate` in a new home, 100 words", _run(bench, *first))


def everyday(bench):
    folder = bench.scratch
    bench.wn.warm_up()
    with (folder / "pairs.csv").open("w", newline="") as file:
        csv.writer(file).writerows((a.name(), b.name()) for a, b in bench.noun_pairs(1_000_000))
    (folder / "text.txt").write_text(bench.text(10_000))
    hindi = next(Path("examples").glob("*hi*.csv"))
    commands = {
        "`hareg similarity dog cat`": ("similarity", "dog", "cat"),
        "`hareg similarity --pairs`, 1,000,000": ("similarity", "--pairs", folder / "pairs.csv"),
        "`hareg disambiguate`, 100 new words": ("disambiguate", bench.text(100)),
        "`hareg disambiguate`, 10,000 new words": ("disambiguate", "--file", folder / "text.txt"),
        "`hareg export amwn`": ("export", "amwn", folder / "amwn.xlsx"),
        "`hareg import` of that": ("import", folder / "amwn.xlsx", "--lexicon", "timed"),
        "`hareg validate amwn`": ("validate", "amwn"),
        "`hareg backup`": ("backup", folder / "backup.hareg"),
        "`hareg export pwn`": ("export", "pwn", folder / "again.xml"),
        "`hareg validate pwn`": ("validate", "pwn"),
        "`hareg train`, the Hindi sample": (
            *("train", hindi, "--method", "auto", "--lang", "hi", "--out", folder / "model"),
        ),
    }
    for work, arguments in commands.items():
        yield Wait(work, _run(bench, *arguments))
    _run(bench, "lexicon", "drop", "timed")
