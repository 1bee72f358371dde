"""Run every benchmark, or the named ones: `python -m benchmarks [TOPIC ...]`."""

import argparse
import importlib
import os
import tempfile
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

_VERDICTS = {True: "[green]holds", False: "[red]MISSED", None: "[yellow]skipped"}


def main() -> int:
    modules = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    topics = [path.stem for path in modules if "\ndef measure(" in path.read_text(encoding="utf-8")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(topics))
    chosen = parser.parse_args().topics or topics
    if unknown := set(chosen).difference(topics):
        parser.error(f"unknown topic {min(unknown)}: choose from {', '.join(topics)}")

    all_hold = True
    with tempfile.TemporaryDirectory() as home:
        os.environ["SANDBOX_HOME"] = home
        for topic in chosen:
            table = Table("Work", "Measured", "Baseline", "Target", "", title=topic, title_justify="left")
            for *words, holds in importlib.import_module(f"benchmarks.{topic}").measure():
                table.add_row(*map(Text, words), _VERDICTS[holds])
                all_hold &= holds is None or holds
            Console().print(table)
    return 0 if all_hold else 1


if __name__ == "__main__":
    raise SystemExit(main())
