"""Turning a function of named numbers into machine code."""

import ctypes
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np

from sandbox.core.values import Floats
from sandbox.kernel import backend
from sandbox.kernel.arithmetic import Number, Value, tidy_zero
from sandbox.kernel.assembly import assemble
from sandbox.kernel.cache import cached
from sandbox.kernel.program import Program
from sandbox.kernel.sources import fingerprint_of

Record: TypeAlias = dict[str, Number]
Update: TypeAlias = Callable[[Record], Mapping[str, Number]]

_FLOAT = np.dtype(np.float64)
_Signature = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int64, ctypes.c_int64)


def has_wide_registers() -> bool:
    """Whether the processor has AVX-512, which holds eight floats to a register."""
    return "+avx512f" in backend.host()[1]


def batch_lanes() -> int:
    """Two registers' worth, so that one has work while the other waits for a result."""
    return 16 if has_wide_registers() else 8


class Kernel:
    """`update`, compiled. It is given a record of named numbers, and returns the ones that it changes.

    A kernel works in place, on one record (a vector, in the order of `names`) or on many (an array with a
    column for each). One lane is for live play, and is compiled as fast as possible; more lanes are for
    batches, and are compiled to run as fast as possible. It releases the GIL while it runs.

    An `identity` stands for all that `update` depends on. A kernel that has one is kept on disk, and is not
    even traced when it is found there.
    """

    def __init__(self, update: Update, names: Sequence[str], lanes: int = 1, identity: str = "") -> None:
        self.lanes = lanes
        self._rows = len(names)
        self._in_python = partial(interpret, update, names) if backend.is_switched_off() else None
        if self._in_python:
            return
        make = partial(_machine_code, update, names, lanes)
        if identity:
            key = repr((backend.fingerprint(), fingerprint_of(__name__), identity, list(names), lanes))
            make = partial(cached, key, make)
        self._code = backend.LoadedCode(make())
        self._function = _Signature(self._code.address("kernel"))

    def __call__(self, records: Floats) -> None:
        size = records.itemsize
        if records.dtype != _FLOAT or len(records) < self._rows:
            raise ValueError(f"a kernel needs {self._rows} rows of float64")
        if self.lanes == 1 and records.strides == (size,) and not self._in_python:  # a tick, so kept short
            self._function(ctypes.byref(ctypes.c_double.from_buffer(records.data)), 1, 1)
            return
        if records.ndim == 1:
            records = records[:, np.newaxis]
        if self._in_python:
            for record in records.T:
                self._in_python(record)
            return
        count = records.shape[1]
        if count > 1 and records.strides[1] != size:
            raise ValueError("a kernel needs each row in one piece")
        left_over = count % self.lanes
        if count > left_over:
            self._function(records.ctypes.data, records.strides[0] // size, count - left_over)
        if left_over:
            columns = np.minimum(np.arange(self.lanes) + count - left_over, count - 1)
            padded = records.take(columns, axis=1)
            self._function(padded.ctypes.data, self.lanes, self.lanes)
            records[:, -left_over:] = padded[:, :left_over]


def _machine_code(update: Update, names: Sequence[str], lanes: int) -> bytes:
    program = Program()
    record: Record = {name: program.load(Value, row) for row, name in enumerate(names)}
    rows = {name: row for row, name in enumerate(names)}
    changes = update(dict(record))
    changed = {rows[name]: tidy_zero(value) for name, value in changes.items() if value is not record[name]}
    text = assemble(program, changed, lanes)
    program.dismantle()
    return backend.object_code(text, level=0 if lanes == 1 else 2)


def interpret(update: Update, names: Sequence[str], record: Floats) -> None:
    """Do in plain Python, bit for bit, what `Kernel(update, names)(record)` does."""
    rows = {name: row for row, name in enumerate(names)}
    changes = update(dict(zip(names, record.tolist(), strict=False)))
    record[[rows[name] for name in changes]] = np.array([*map(tidy_zero, changes.values())])
