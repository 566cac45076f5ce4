#!/usr/bin/env python3
"""Times long runs beside their peers, whole process, and draws the chart in docs/performance.md.

    benches/long_runs.py OVERCOMPUTE LIFELIB FILE CYCLES... [--chart OUT.svg]

LIFELIB is a program that takes an RLE file and a number of cycles, and prints the population.
QuickLife is `bgolly`, from the PATH.
"""

import argparse
import math
import subprocess
import time

COLOURS = {"auto": "#0072b2", "tiles": "#009e73", "QuickLife": "#d55e00", "lifelib": "#cc79a7"}
LABELS = {
    "auto": "auto, every core",
    "tiles": "tiles, 1 thread",
    "QuickLife": "QuickLife, 1 thread",
    "lifelib": "lifelib, 1 thread",
}


def commands(options, cycles):
    ours = [options.overcompute, "cubes", options.file, "--cycles", str(cycles)]
    return {
        "auto": ours,
        "tiles": ours + ["--engine", "tiles", "--threads", "1"],
        "QuickLife": ["bgolly", "-q", "-q", "-a", "QuickLife", "-m", str(cycles), options.file],
        "lifelib": [options.lifelib, options.file, str(cycles)],
    }


def race(entrants, seconds):
    """The least time of each in milliseconds, from turns that go on for about `seconds`."""
    least, populations = dict.fromkeys(entrants, math.inf), set()
    end, turns = time.perf_counter() + seconds, 0
    while turns < 2 or time.perf_counter() < end:
        for name, command in entrants.items():
            start = time.perf_counter()
            output = subprocess.run(command, capture_output=True, check=True).stdout
            least[name] = min(least[name], 1000 * (time.perf_counter() - start))
            # Asked to be quiet, bgolly does not count the cells.
            if name != "QuickLife":
                populations.add(int(output.split()[-1]))
        turns += 1
    assert len(populations) == 1, f"the populations differ: {populations}"
    return least


def chart(times):
    """Time against cycles, both on log scales, as SVG."""
    left, right, top, bottom = 70, 560, 40, 330
    everything = [value for row in times.values() for value in row.values()]
    low, high = math.floor(math.log10(min(everything))), math.ceil(math.log10(max(everything)))

    def x(cycles):
        return left + (right - left) * math.log(cycles / min(times), max(times) / min(times))

    def y(milliseconds):
        return bottom - (bottom - top) * (math.log10(milliseconds) - low) / (high - low)

    def text(x, y, words, anchor="start", colour="#333"):
        return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'

    parts = ['<rect width="720" height="380" fill="white"/>']
    parts.append(text(left, 22, "Time for the whole process. Lower is better."))
    parts.append(text((left + right) / 2, 370, "cycles", "middle"))
    for tick in (10**power for power in range(low, high + 1)):
        parts.append(f'<path d="M{left} {y(tick):.0f}H{right}" stroke="#ddd"/>')
        words = f"{tick} ms" if tick < 1000 else f"{tick // 1000} s"
        parts.append(text(left - 8, y(tick) + 4, words, "end"))
    for cycles in times:
        parts.append(text(x(cycles), bottom + 20, f"{cycles:,}", "middle"))
    # From the top down, so that a label can step aside from the one above it.
    label_y = 0
    for name in sorted(COLOURS, key=times[max(times)].get, reverse=True):
        colour = COLOURS[name]
        points = [(x(cycles), y(row[name])) for cycles, row in times.items()]
        line = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x:.0f}" cy="{y:.0f}" r="3" fill="{colour}"/>' for x, y in points]
        label_y = max(points[-1][1] + 4, label_y + 15)
        parts.append(text(right + 10, label_y, LABELS[name], colour=colour))
    frame = 'viewBox="0 0 720 380" font-family="sans-serif" font-size="13"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', *parts, "</svg>\n"])


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    for name in ["overcompute", "lifelib", "file"]:
        parser.add_argument(name)
    parser.add_argument("cycles", type=int, nargs="+")
    parser.add_argument("--seconds", type=float, default=4)
    parser.add_argument("--chart")
    options = parser.parse_args()
    times = {}
    for cycles in options.cycles:
        times[cycles] = race(commands(options, cycles), options.seconds)
        print(cycles, *(f"{name} {value:.1f} ms" for name, value in times[cycles].items()), sep="\t")
    if options.chart:
        with open(options.chart, "w", encoding="utf-8") as out:
            out.write(chart(times))


if __name__ == "__main__":
    main()
