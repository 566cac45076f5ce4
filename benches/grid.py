#!/usr/bin/env python3
"""The peers of `cargo bench --bench grid`, for docs/performance.md: numba, NumPy and SciPy.

It prints the least times, on one thread. Each numba kernel is first checked against NumPy slices.

    grid.py numba
    grid.py numpy
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view as windows
from scipy import ndimage

F = np.float32
STEPS = 60


@numba.njit
def life(now: Any, new: Any) -> None:
    for y in range(1, now.shape[0] - 1):
        up, row, down, out = now[y - 1], now[y], now[y + 1], new[y]
        for x in range(now.shape[1] - 2):
            sides = row[x] + row[x + 2]
            n = np.uint8(up[x] + up[x + 1] + up[x + 2] + sides + down[x] + down[x + 1] + down[x + 2])
            out[x + 1] = (n == 3) | ((n == 2) & (row[x + 1] == 1))


@numba.njit
def heat_2d(now: Any, new: Any) -> None:
    for y in range(now.shape[0] - 2):
        for x in range(now.shape[1] - 2):
            around = now[y, x + 1] + now[y + 1, x] + now[y + 1, x + 2] + now[y + 2, x + 1]
            new[y + 1, x + 1] = F(0.6) * now[y + 1, x + 1] + F(0.1) * around + F(0.001)


@numba.njit
def heat_3d(now: Any, new: Any) -> None:
    for z in range(now.shape[0] - 2):
        for y in range(now.shape[1] - 2):
            back, up, row = now[z, y + 1], now[z + 1, y], now[z + 1, y + 1]
            down, front, out = now[z + 1, y + 2], now[z + 2, y + 1], new[z + 1, y + 1]
            for x in range(now.shape[2] - 2):
                around = back[x + 1] + up[x + 1] + row[x] + row[x + 2] + down[x + 1] + front[x + 1]
                out[x + 1] = F(0.4) * row[x + 1] + F(0.1) * around + F(0.001)


@numba.njit
def gray_scott(now: Any, new: Any) -> None:
    us, vs = now[0], now[1]
    for y in range(us.shape[0] - 2):
        for x in range(us.shape[1] - 2):
            u, v = us[y + 1, x + 1], vs[y + 1, x + 1]
            du = us[y, x + 1] + us[y + 1, x] + us[y + 1, x + 2] + us[y + 2, x + 1] - F(4) * u
            dv = vs[y, x + 1] + vs[y + 1, x] + vs[y + 1, x + 2] + vs[y + 2, x + 1] - F(4) * v
            new[0, y + 1, x + 1] = u + F(0.16) * du - u * v * v + F(0.035) * (F(1) - u)
            new[1, y + 1, x + 1] = v + F(0.08) * dv + u * v * v - F(0.095) * v + F(1e-6)


def faces(cells: Any, axes: range) -> Any:
    """The sum of the two neighbours along each of the axes."""
    return sum(np.roll(cells, by, axis) for axis in axes for by in (1, -1))


def plain_life(cells: Any) -> Any:
    n = ndimage.correlate(cells, np.ones((3, 3), np.uint8)) - cells
    return (n == 3) | ((n == 2) & (cells == 1))


def plain_gray_scott(cells: Any) -> Any:
    (u, v), (du, dv) = cells, faces(cells, range(1, 3)) - 4 * cells
    reaction = u * v * v
    return np.stack([u + 0.16 * du - reaction + 0.035 * (1 - u), v + 0.08 * dv + reaction - 0.095 * v])


def least(work: Callable[[], object]) -> float:
    """The least seconds of at least three runs, which take at least half a second."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < 0.5:
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def run(kernel: Any, start: Any) -> None:
    now, new = start, start.copy()
    for _ in range(STEPS):
        kernel(now, new)
        now, new = new, now


def time_numba() -> None:
    random = np.random.default_rng(1)
    rules: list[tuple[Any, Callable[[Any], Any], int, list[int]]] = [
        (life, plain_life, 2, [1000, 6500]),
        (heat_2d, lambda a: 0.6 * a + 0.1 * faces(a, range(2)) + 0.001, 2, [512, 4096]),
        (heat_3d, lambda a: 0.4 * a + 0.1 * faces(a, range(3)) + 0.001, 3, [256]),
        (gray_scott, plain_gray_scott, 2, [512, 2048]),
    ]
    for kernel, plain, rank, sides in rules:
        for side in sides:
            fields = [2] if kernel is gray_scott else []
            start = random.random(fields + [side + 2] * rank, F) / 2
            start = (start < 0.17).astype(np.uint8) if kernel is life else start
            inside: Any = (..., *[slice(1, -1)] * rank)
            new = start.copy()
            kernel(start, new)
            assert np.allclose(new[inside], plain(start)[inside], atol=1e-5)
            ns = least(partial(run, kernel, start)) * 1e9 / (STEPS * side**rank)
            print(f"{kernel.__name__:12} {side:5} {ns:7.3f} ns for each cell and step")


def shift(a: Any, axis: int) -> Any:
    moved = np.zeros_like(a)
    np.moveaxis(moved, axis, 0)[5:] = np.moveaxis(a, axis, 0)[:-5]
    return moved


def shifted_sum(a: Any, axis: int) -> Any:
    sums, a = np.moveaxis(a.copy(order="K"), axis, 0), np.moveaxis(a, axis, 0)
    sums[1:] += a[:-1]
    sums[:-1] += a[1:]
    return sums


def window_sum(a: Any, axis: int) -> Any:
    """Three shifted slices, which is quicker than a sum over `sliding_window_view`."""
    three = windows(a, 3, axis)
    return three[..., 0] + three[..., 1] + three[..., 2]


def time_numpy() -> None:
    numbers = np.random.default_rng(1).integers(0, 256, (2048, 2048), np.uint8)
    floats, weights = numbers.astype(float), np.outer([1.0, 2, 1], [1.0, 2, 1])
    verbs: list[tuple[str, Any, Callable[[Any, int], Any]]] = [
        ("pad", floats, lambda a, _: np.pad(a, 1)),
        ("pad_with", floats, lambda a, _: np.pad(a, 1, "wrap")),
        ("pad_axis", floats, lambda a, axis: np.pad(a, [(1 - axis,) * 2, (axis,) * 2], "wrap")),
        ("roll", floats, lambda a, axis: np.roll(a, 5, axis)),
        ("shift", floats, shift),
        ("scan", floats, np.maximum.accumulate),
        ("running_sum", floats, np.cumsum),
        ("window_sum", floats, window_sum),
        ("box_sum", floats, lambda a, _: window_sum(window_sum(a, 0), 1)),
        ("weighted_sum", floats, lambda a, _: ndimage.correlate(a, weights)),
        ("shifted_sum", numbers % 2, shifted_sum),
        ("cumulative_or", numbers == 0, np.logical_or.accumulate),
        ("all", numbers != 0, np.all),
        ("any", numbers == 0, np.any),
    ]
    print(f"{'ms':15} C, axis 0 and 1  Fortran, axis 0 and 1")
    for name, cells, verb in verbs:
        orders = [cells, np.asfortranarray(cells)]
        times = [least(partial(verb, a, axis)) for a in orders for axis in (0, 1)]
        print(f"{name:15}", *(f"{seconds * 1e3:7.2f}" for seconds in times))


if __name__ == "__main__":
    {"numba": time_numba, "numpy": time_numpy}[sys.argv[1]]()
