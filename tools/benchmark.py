"""Print the tables of docs/performance.md, and exit with 1 if a figure misses its bar."""

import argparse

from . import large_tables, latency

PARTS = {"sliders": latency.report, "tables": large_tables.report}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="default: both")
    part = parser.parse_args().part
    missed = False
    for name in [part] if part else PARTS:
        for line, met in PARTS[name]():
            print(line + ("" if met else "  MISSES ITS BAR"), flush=True)
            missed |= not met
        print()
    raise SystemExit(missed)
