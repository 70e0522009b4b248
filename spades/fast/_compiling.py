"""The one place that asks Numba to compile, and to keep the result on disk."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import NumbaExperimentalFeatureWarning

F = TypeVar("F", bound=Callable[..., Any])

# Leaving out the ways to call a function from Python and C makes compiling quicker.
_INTERNAL: dict[str, Any] = {
    "error_model": "numpy",
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


def compiled(function: F) -> F:
    """Compile a small function, to be copied into the compiled code that calls it."""
    return cast(F, njit(forceinline=True, **_INTERNAL)(function))


def shared(function: F) -> F:
    """Compile a function that only other compiled code calls, and that is too large to copy."""
    return cast(F, njit(**_INTERNAL)(function))


def entry(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    # Numba notices a change only in the function's own file, and not in those that it calls.
    folders = Path(__file__).parent, Path(function.__code__.co_filename).parent
    sources = [path.read_bytes() for folder in folders for path in sorted(folder.glob("*.py"))]
    function.__qualname__ += f"_{crc32(b''.join(sources)):08x}"
    dispatcher: Any = njit(nogil=True, error_model="numpy")(function)
    dispatcher.compile = _quietly(dispatcher.compile)
    with suppress(RuntimeError):  # Numba found no folder that it may write to.
        dispatcher._cache = _OptionalCache(function)  # type: ignore[no-untyped-call]
    return cast(F, dispatcher)


def _quietly(compile_for: Callable[[object], object]) -> Callable[[object], object]:
    """Numba warns when one function takes two records, of which one extends the other.

    It compiles the function for each of them all the same, so the warning tells of no risk.
    """

    def quiet(signature: object) -> object:
        with global_compiler_lock, warnings.catch_warnings():
            warnings.simplefilter("ignore", NumbaExperimentalFeatureWarning)
            return compile_for(signature)

    return quiet


class _OptionalCache(FunctionCache):
    """Numba's cache, but a full disk or a damaged file costs only the time to compile."""

    def load_overload(self, sig: object, target_context: object) -> object:
        try:
            return super().load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                # With a new index, the next save mends the cache.
                self.flush()  # type: ignore[no-untyped-call]
            return None

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(Exception):  # Saving reads the index first.
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]
