"""The decorators that compile a function with Numba, and the cache of compiled code on disk."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast
from zlib import crc32

import numba.extending

F = TypeVar("F", bound=Callable[..., Any])

_jit: Any = partial(numba.njit, error_model="numpy")
# Leaving out the wrappers that Python and C would call makes compiling quicker.
_internal = partial(_jit, no_cpython_wrapper=True, no_cfunc_wrapper=True)
#: Defines a function by the LLVM instructions that it emits.
intrinsic: Callable[[Any], Callable[..., Any]] = numba.extending.intrinsic


def inlined(function: F) -> F:
    """Compile a small function, to be copied into the compiled code that calls it."""
    return cast(F, _internal(function, forceinline=True))


def merged(function: F) -> F:
    """Have a function compiled only as part of its one caller.

    LLVM optimizes each function again with all that it calls, so a level saved is time saved.
    """
    return cast(F, _internal(function, inline="always"))


def compiled(function: F) -> F:
    """Compile a function that only other compiled code calls, and that is too large to inline."""
    return cast(F, _internal(function))


def kernel(function: F) -> F:
    """Compile a function that Python calls, for the argument types of its first call.

    It releases the GIL, and is cached on disk. The code and constants that it uses must come from
    its own folder, the engine or the core's `cards`, because only those are checked for changes.
    """
    # Numba notices a change only in the function's own file, so the name holds a checksum.
    folders = Path(__file__).parent, Path(function.__code__.co_filename).parent
    paths = [path for folder in folders for path in sorted(folder.glob("*.py"))]
    sources = [path.read_bytes() for path in (*paths, *folders[0].parent.glob("_core/cards.py"))]
    function.__qualname__ += f"_{crc32(b''.join(sources)):08x}"
    dispatcher, lock = None, Lock()

    @wraps(function)
    def call(*arguments: object) -> object:
        nonlocal dispatcher
        with lock:
            dispatcher = dispatcher or _load_or_compile(function, arguments)
        return dispatcher(*arguments)

    return cast(F, call)


def _load_or_compile(function: Callable[..., object], arguments: tuple[object, ...]) -> Any:
    """Numba lets the errors of its cache through, but none should cost more than a compile."""
    signature = tuple(map(numba.typeof, arguments))
    for is_retry in (False, True):
        # There may be no folder to write to, and unpickling a damaged file can raise anything.
        with suppress(Exception):
            dispatcher = _jit(function, nogil=True, cache=True)
            if is_retry:
                dispatcher.recompile()  # With nothing compiled yet, this only empties the cache.
            with suppress(OSError):  # If saving fails, the code has been compiled all the same.
                dispatcher.compile(signature)
            if dispatcher.signatures:
                dispatcher.disable_compile()
                return dispatcher
    return _jit([signature], nogil=True)(function)
