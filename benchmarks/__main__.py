"""Run the named benchmarks, or all of them, and print Markdown tables."""

import argparse
import importlib
import pkgutil

import benchmarks
from benchmarks.harness import OPTIONS

VERDICTS = {True: "met", False: "**short**", None: ""}


def main() -> None:
    modules = [found.name for found in pkgutil.iter_modules(benchmarks.__path__)]
    known = [name for name in modules if name not in ("__main__", "bare_page", "harness")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=", ".join(known))
    parser.add_argument("--visitors", type=int, help="for classroom and whole_class (default: 30)")
    names = parser.parse_args(namespace=OPTIONS).names or known
    if unknown := set(names) - set(known):
        parser.error(f"no benchmark is called {', '.join(unknown)}")
    for name in names:
        print(f"\n## {name}\n\n| | visrec | peers | target | |\n| --- | --- | --- | --- | --- |")
        for row in importlib.import_module(f"benchmarks.{name}").figures():
            cells = [row.what, row.ours, row.peers, row.target, VERDICTS[row.met]]
            print("|", " | ".join(cells), "|", flush=True)


main()
