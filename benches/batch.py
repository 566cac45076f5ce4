#!/usr/bin/env python3
"""`cubes --batch` beside the same steps in NumPy and JAX, for docs/performance.md.

It runs Life on random tori of 64 x 64, checks that all agree, and prints the least times. Ours is
the whole process. The others are stepping only, on one core, once JAX has compiled.

    batch.py target/release/overcompute
    batch.py target/release/overcompute --worlds 40960 --peers
"""

import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np


def cycle(xp: ModuleType, cells: Any) -> Any:
    """One cycle of [y, x, worlds], the order that JAX is quickest in. `xp` is `numpy` or `jax.numpy`."""
    rows = cells + xp.roll(cells, 1, 0) + xp.roll(cells, -1, 0)
    totals = rows + xp.roll(rows, 1, 1) + xp.roll(rows, -1, 1)
    return ((totals == 3) | ((totals == 4) & (cells == 1))).astype(xp.uint8)


def with_numpy(worlds: np.ndarray, cycles: int) -> Callable[[], np.ndarray]:
    def run() -> np.ndarray:
        cells = worlds
        for _ in range(cycles):
            cells = cycle(np, cells)
        return cells

    return run


def with_jax(worlds: np.ndarray, cycles: int) -> Callable[[], np.ndarray]:
    import jax

    def run(cells: Any) -> Any:
        return jax.lax.fori_loop(0, cycles, lambda _, now: cycle(jax.numpy, now), cells)

    compiled = jax.jit(run).lower(worlds).compile()
    return lambda: np.asarray(compiled(worlds))


def least_time(run: Callable[[], Any], runs: int) -> tuple[float, Any]:
    """The seconds of the quickest run, and the result."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        result = run()
        times.append(time.perf_counter() - began)
    return min(times), result


def main() -> None:
    peers = {"numpy": with_numpy, "jax": with_jax}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program")
    parser.add_argument("--worlds", type=int, default=4096)
    parser.add_argument("--cycles", type=int, default=1000)
    parser.add_argument("--peers", nargs="*", choices=peers, default=list(peers))
    args = parser.parse_args()

    worlds = np.random.default_rng(1).integers(0, 2, (args.worlds, 64, 64), np.uint8)
    with tempfile.TemporaryDirectory() as folder:
        stack = Path(folder, "stack.npy")
        np.save(stack, worlds)
        command = [args.program, "cubes", stack, "--batch", "--edge=wrap", f"--cycles={args.cycles}"]
        for threads in [1, 2]:
            seconds, printed = least_time(partial(subprocess.check_output, [*command, f"--threads={threads}"]), 15)
            print(f"overcompute --threads {threads}: {seconds:.3f} s")

    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    for name in args.peers:
        seconds, end = least_time(peers[name](np.moveaxis(worlds, 0, -1).copy(), args.cycles), 2)
        assert end.sum(axis=(0, 1)).tolist() == [int(line) for line in printed.split()]
        print(f"{name}: {seconds:.3f} s")


if __name__ == "__main__":
    main()
