"""Python itself is the reference: a compiled function must give the same bits, and raise the same errors."""

from __future__ import annotations

import copy
import enum
import linecache
import math
import pickle
from typing import Annotated, NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.kernel import scalar
from sandbox.kernel.compiled import compiled
from sandbox.kernel.memory import Array, Record
from sandbox.kernel.scalar import hypot, total

TICK = 1 / 240
RAGGED = ((), (0.5,), (1, -2.5), (0.25, 0.5, 3))
SQUARE = ((1, 2.5), (3.0, 4))


class Vec(NamedTuple):
    x: float
    y: float = 0.0

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y)

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, y=self.y * factor)

    __rmul__ = __mul__

    def __neg__(self) -> Vec:
        return self * -1

    def __abs__(self) -> float:
        return hypot(*self)

    @property
    def normal(self) -> Vec:
        return Vec(-self.y, self.x)

    @staticmethod
    def at(angle: float) -> Vec:
        sine, cosine = scalar.sine_and_cosine(angle)
        return Vec(cosine, sine)


GRAVITY = Vec(0, -9.81)


class Kind(enum.IntEnum):
    FREE = 0
    FIXED = 1
    DRIVEN = 5


class Body(Record):
    kind: Kind
    is_hit: bool
    position: Vec
    velocity: Vec
    trail: Annotated[Array[Vec], 3]

    def move(self, *, step: float = TICK) -> None:
        self.trail[1:] = self.trail[:2]
        self.trail[0] = self.position
        self.position += step * self.velocity


class Clock(Record):
    ticks: int = 7


class World(Record):
    bodies: Array[Body]
    distances: Array[Array[float]]
    clock: Clock


def outcome(function, *arguments):
    """repr tells 0.0 from -0.0, and takes NaN for NaN."""
    try:
        return repr(function(*arguments))
    except Exception as error:
        return type(error)


def agree(function, *arguments):
    assert outcome(compiled(function), *arguments) == outcome(function, *arguments)


def integers(a: int, b: int) -> tuple[int, int, int, int, float, bool, int]:
    bits = (a & b) ^ (a | 3) + (a << 2) - (b >> 1)
    return a // b, a % b, bits, abs(a) * -b + (a < b), a / b, -3 < a <= b != 4, max(a, b, 2)


def floats(a: float, b: float) -> tuple[float, float, float, float, float, bool, bool]:
    larger = max(a, b) if a != b or not math.isfinite(a) else math.copysign(1, b)
    return a * b + a, a / b, a % b, min(a, b), larger, a >= b and not math.isnan(b), Vec(a) == Vec(b)


def elementary(a: float, b: float) -> tuple[float, float, float, float, float, float, float, float]:
    angles = scalar.asin(a) - scalar.acos(b)
    return (
        scalar.sin(a),
        scalar.atan2(a, b),
        scalar.exp(a),
        scalar.log(b),
        scalar.power(a, b),
        scalar.divide(a, b),
        scalar.sqrt(scalar.floor(a)),
        angles,
    )


def ranges(start: int, stop: int, step: int) -> int:
    found = 0
    for count, i in enumerate(reversed(range(start, stop, step)), start=1):
        if i == 3:
            continue
        if i == -4:
            break
        found += count * i
    else:
        found += 1000
    for i, j in zip(range(start, stop), range(step), strict=False):
        found += i * j
    while True:
        half = found // 2
        if abs(half) < 50:
            break
        found = half
    return half + factorial(step)


def factorial(n: int) -> int:
    return 1 if n < 2 else n * factorial(n - 1)


def tables(row: int) -> tuple[float, float, int, Kind]:
    weighted = total(weight * (i + 1) for i, weight in enumerate(RAGGED[row]))
    first, second = SQUARE[row % 2]
    return weighted, first / second + SQUARE[-1][0], len(RAGGED[row]), Kind(row)


def reductions(values: Array[float], row: int) -> tuple[float, float, bool, bool, int, float]:
    least = min((row * row for row in values if row > 0), default=math.inf)
    pairs = sum(a < b for i, a in enumerate(values) for b in values[i:])
    return least, total(values), any(x > row for x in values), all(values), pairs, max(values)


def advance(world: World, ticks: int = 1) -> tuple[Vec, int]:
    bodies = world.bodies
    for _ in range(ticks):
        world.clock.ticks += 1
        for i, body in enumerate(bodies):
            match body.kind:
                case Kind.FREE:
                    pull = GRAVITY
                case Kind.DRIVEN | Kind.FIXED if body.is_hit:
                    pull = -body.velocity.normal
                case _:
                    pull = Vec.at(world.clock.ticks * TICK)._replace(y=2)
            body.velocity += pull * TICK
            if body.kind is not Kind.FIXED:
                body.move()
            world.distances[i].fill(-1)
            for j, other in enumerate(bodies):
                if other != body:
                    world.distances[i][j] = abs(body.position + -other.position)
            body.is_hit = body.kind in (Kind.DRIVEN, Kind.FREE) and not body.is_hit
    bodies[0] = bodies[1]
    bodies[1].position, bodies[2].position = bodies[2].position, bodies[1].position
    return bodies[2].trail[2], world.clock.ticks


def pick(values: Array[float], start: int, stop: int, index: int) -> float:
    values[:2] = values[start:stop]
    assert index != 1, "not that one"
    if values[index] > 100:
        raise OverflowError("too large")
    return float(int(values[index]))


def small_world():
    world = World(bodies=Array.zeros(Body, 3), distances=Array.grid(float, 3, 3), clock=Clock())
    for body, kind in zip(world.bodies, Kind, strict=True):
        body.kind, body.position, body.velocity = kind, Vec(kind, 1), Vec(0.3, kind)
    return world


whole = st.integers(-20, 20)


@given(whole | st.integers(-(2**30), 2**30), whole)
def test_integers_round_down_as_in_python(a, b):
    agree(integers, a, b)


@given(st.floats(), st.floats())
def test_floats_keep_their_bits_even_for_nan_and_signed_zeros(a, b):
    agree(floats, a, b)


@given(st.floats() | st.floats(-1, 1), st.floats() | st.floats(-1, 1))
def test_elementary_functions_keep_their_bits(a, b):
    agree(elementary, a, b)


@given(whole, whole, st.integers(-4, 4))
def test_loops_run_as_in_python(start, stop, step):
    agree(ranges, start, stop, step)


@pytest.mark.parametrize("row", range(5))
def test_constant_tables_are_indexed_by_variables(row):
    agree(tables, row)


@given(st.lists(st.floats(), max_size=5), whole)
def test_generator_expressions_reduce_as_in_python(values, row):
    agree(reductions, Array.of(np.array(values, float)), row)


def test_records_change_as_in_python():
    plain, fast = small_world(), small_world()
    assert compiled(advance)(fast, ticks=50) == advance(plain, 50)
    assert compiled(advance)(fast) == advance(plain)
    assert repr(fast) == repr(plain)
    assert fast.clock.ticks == 58
    assert fast.bodies.numpy["position"]["y"][1] == fast.bodies[1].position.y != 1


@given(*[st.integers(-1, 6)] * 3)
def test_failed_checks_raise_what_python_raises(start, stop, index):
    numbers = [-1.5, 2, math.nan, 101, -math.inf]
    plain, fast = (Array.of(np.array(numbers)) for _ in range(2))
    assert outcome(compiled(pick), fast, start, stop, index) == outcome(pick, plain, start, stop, index)
    assert repr(fast) == repr(plain)


def test_a_failed_check_names_its_line_through_calls():
    world = small_world()
    world.distances = Array.grid(float, 2, 3)
    with pytest.raises(IndexError, match=r"test_compiled\.py:(\d+), in advance") as caught:
        compiled(advance)(world)
    line = int(str(caught.value).split(".py:")[1].split(",")[0])
    assert "world.distances[i].fill" in linecache.getline(__file__, line)
    with pytest.raises(ZeroDivisionError, match="in integers"):
        compiled(integers)(1, 0)


def test_memory_of_the_wrong_type_never_reaches_machine_code():
    with pytest.raises(TypeError, match="expected World, not Clock"):
        compiled(advance)(Clock())
    with pytest.raises(TypeError, match=r"expected Array\[float\], not Array\[int\]"):
        compiled(reductions)(Array.zeros(int, 2), 0)
    with pytest.raises(TypeError, match=r"expected Array\[Body\], not ndarray"):
        small_world().bodies = np.zeros(3)
    with pytest.raises(ValueError, match="one piece"):
        Array.of(np.zeros(4)[::2])
    with pytest.raises(TypeError, match="needs its bodies"):
        World()


def test_a_copy_has_memory_of_its_own():
    world = small_world()
    twin, before = copy.deepcopy(world), repr(world)
    compiled(advance)(twin)
    assert repr(world) == before != repr(twin)
    assert pickle.loads(pickle.dumps(twin.distances)).numpy.tolist() == twin.distances.numpy.tolist()


def test_the_switch_gives_plain_python(monkeypatch):
    assert compiled(advance) is compiled(advance) is not advance
    monkeypatch.setenv("SANDBOX_PLAIN_PYTHON", "1")
    assert compiled(advance) is advance
