import math
from concurrent.futures import ThreadPoolExecutor

import llvmlite.binding as llvm
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.kernel import backend
from sandbox.kernel.arithmetic import divide, equal, maximum, multiply_add, sqrt, where
from sandbox.kernel.control import only_if, repeat, subroutine
from sandbox.kernel.elementary import floor, sine_and_cosine
from sandbox.kernel.native import Kernel, interpret


def compiled(update, names, table, lanes):
    table = np.array(table, float)
    Kernel(update, names, lanes)(table)
    return table


def interpreted(update, names, table):
    table = np.array(table, float)
    for column in table.T:
        interpret(update, names, column)
    return table


def collatz(record):
    def step(now):
        n, count, highest = now
        is_odd = equal(n - 2 * floor(n * 0.5), 1.0)
        n, highest = only_if(is_odd, lambda: (3 * n + 1, maximum(highest, 3 * n + 1)), (n * 0.5, highest))
        return n, count + 1, highest

    _, count, highest = repeat(lambda now: now[0] > 1, step, (record["n"], 0.0, record["n"]))
    return {"count": count, "highest": highest}


@pytest.mark.parametrize("lanes", [1, 4, 8, 16])
def test_each_lane_loops_and_branches_on_its_own(lanes):
    table = compiled(collatz, ["n", "count", "highest"], [[27, 1, 6, 97, 2] * 5, [0] * 25, [0] * 25], lanes)
    assert table[1].tolist() == [111, 0, 8, 118, 1] * 5
    assert table[2].tolist() == [9232, 1, 16, 9232, 2] * 5


@pytest.mark.parametrize("lanes", [1, 8])
def test_a_subroutine_takes_trees_of_numbers_and_truths(lanes):
    def count_if(wanted, given):
        return only_if(wanted, lambda: collatz(given), {"count": -1.0, "highest": given["n"]})

    def update(record):
        n = record["n"]
        count = subroutine(count_if, False, {"n": 0.0, "unused": 0.0}, beside=n > 0)
        first = count(n > 5, {"unused": n, "n": n})
        return {"count": first["count"], "again": count(True, {"n": n + 1, "unused": 0.0})["count"]}

    table = compiled(update, ["n", "count", "again"], [[2, 6, 26], [0] * 3, [0] * 3], lanes)
    assert table[1:].tolist() == [[-1, 8, 10], [7, 16, 111]]


def test_a_loop_within_a_branch_leaves_out_the_lanes_that_would_never_end():
    def update(record):
        x = record["x"]
        return {"x": only_if(x > 0, lambda: repeat(lambda now: now < 100, lambda now: now * 2, x), x)}

    assert compiled(update, ["x"], [[3, 0, -1, 200]], 4).tolist() == [[192, 0, -1, 200]]


OPERATIONS = [
    lambda a, b, c: a + b,
    lambda a, b, c: a - b,
    lambda a, b, c: a * b,
    lambda a, b, c: -a,
    lambda a, b, c: divide(a, 1 + abs(b)),
    lambda a, b, c: sqrt(abs(a)),
    multiply_add,
    lambda a, b, c: where(a < b, c, a),
    lambda a, b, c: where(c < b, where(a < 1, b, c), c),
    lambda a, b, c: only_if(a < b, lambda: b * c + a, c),
    lambda a, b, c: subroutine(lambda x, y: only_if(x < c, lambda: x * a - y, y), a, a, beside=a < b)(b, c),
    lambda a, b, c: repeat(
        lambda now: (now[0] < 3) & (now[1] < b),
        lambda now: (now[0] + 1, only_if(now[1] < c, lambda: now[1] + a * c, now[1])),
        (0.0, a),
    )[1],
]


@settings(max_examples=40)
@given(st.randoms(use_true_random=False), st.sampled_from([1, 4]))
def test_any_program_compiles_to_what_it_means(random, lanes):
    steps = [(random.choice(OPERATIONS), [random.randrange(7 + i) for _ in range(3)]) for i in range(14)]
    names = ["a", "b", "c", *(f"out{i}" for i in range(7))]

    def update(record):
        values = [record["a"], record["b"], record["c"], 0.0, 1.0, -1.0, 0.3]
        for operation, operands in steps:
            values.append(operation(*(values[i] for i in operands)))
        return dict(zip(names[3:], values[-7:], strict=True))

    table = np.random.default_rng(0).uniform(-1.5, 1.5, (len(names), 21))
    assert compiled(update, names, table, lanes).tobytes() == interpreted(update, names, table).tobytes()


def test_multiply_add_rounds_once_as_the_processor_does():
    def update(record):
        return {"c": multiply_add(record["a"], record["b"], record["c"])}

    assert multiply_add(1 + 2.0**-30, 1 - 2.0**-30, -1.0) == -(2.0**-60)
    edges = [0.0, 5e-324, 3e-162, 0.1, -3.0, 1.5e154, 1.7e308, -1.7e308, math.inf, -math.inf, math.nan]
    table = np.array(np.meshgrid(edges, edges, edges)).reshape(3, -1)
    np.testing.assert_array_equal(compiled(update, "abc", table, 4), interpreted(update, "abc", table))


@pytest.mark.skipif(not llvm.get_process_triple().startswith("x86_64"), reason="needs an x86-64 processor")
def test_the_oldest_processor_gives_the_same_bits(monkeypatch):
    def update(record):
        return dict(zip("xy", sine_and_cosine(record["x"]), strict=True))

    table = np.random.default_rng(0).uniform(-99, 99, (2, 50))
    newest = compiled(update, "xy", table, 8)
    monkeypatch.setattr(backend, "host", lambda: ("x86-64", ""))
    assert compiled(update, "xy", table, 8).tobytes() == newest.tobytes()


def test_threads_can_compile_and_run_at_once():
    def count(n):
        return compiled(collatz, ["n", "count", "highest"], [[n], [0], [0]], 4)[1, 0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(count, range(1, 13))) == [0, 1, 7, 2, 5, 8, 16, 3, 19, 6, 14, 9]


def test_a_kernel_writes_only_its_own_columns():
    table = np.ones((1, 30))
    Kernel(lambda record: {"x": record["x"] + 1}, ["x"], 8)(table[:, 3:14])
    assert table[0].tolist() == [1] * 3 + [2] * 11 + [1] * 16


@pytest.mark.parametrize("table", [np.ones((1, 8)), np.ones((2, 8), np.float32), np.ones((2, 16))[:, ::2]])
def test_a_kernel_refuses_an_array_that_it_would_overrun(table):
    with pytest.raises(ValueError, match="a kernel needs"):
        Kernel(lambda record: {"y": record["x"]}, ["x", "y"], 8)(table)
