"""LLVM text to machine code for this processor. Both front ends end here, and nothing else uses LLVM."""

import atexit
import functools
import os
import threading
from typing import Any

import llvmlite.binding as llvm

_lock = threading.RLock()  # LLVM's context is shared, and is not safe for threads
# On Windows, LLVM can abort if the program ends while another thread is compiling. So the end waits for it.
atexit.register(_lock.acquire)


def is_switched_off() -> bool:
    """Whether kernels are to run as plain Python, for a debugger to step through."""
    return os.environ.get("SANDBOX_PLAIN_PYTHON", "") not in ("", "0")


@functools.cache
def host() -> tuple[str, str]:
    """The processor's name, and its features."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def fingerprint() -> str:
    """All that machine code depends on, apart from its text and this file."""
    return repr((llvm.llvm_version_info, llvm.get_process_triple(), host()))


def object_code(text: str, level: int, optimise: bool = False) -> bytes:
    """`level`, from 0 to 2, is the care taken in choosing instructions and registers.

    `optimise` first rewrites the text itself: inlining, variables into registers, checks out of loops.
    A traced program needs none of that. Neither changes a result, as no fast-math flag is ever set.
    """
    with _lock:
        machine, module = _target_machine(level), llvm.parse_assembly(text)
        module.triple, module.data_layout = llvm.get_process_triple(), str(machine.target_data)
        if optimise:
            module.verify()
            tuning = llvm.create_pipeline_tuning_options(speed_level=level)
            # The loops are short and full of branches: these would only take time to compile.
            tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
            builder = llvm.create_pass_builder(machine, tuning)
            builder.getModulePassManager().run(module, builder)
        return bytes(machine.emit_object(module))


class LoadedCode:
    """Object code in executable memory, for as long as this lives."""

    def __init__(self, code: bytes) -> None:
        with _lock:
            machine = _target_machine(0)
            self._code = code  # LLVM reads it where it is
            self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
            self._engine.finalize_object()

    def address(self, symbol: str) -> int:
        with _lock:
            return int(self._engine.get_function_address(symbol))


def _target_machine(level: int) -> Any:
    processor, features = host()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(processor, features, opt=level, jit=True)
