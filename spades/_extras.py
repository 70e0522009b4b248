"""What the public modules share: saying which extra they need, and setting `__module__` on their
exports.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FunctionType


@contextmanager
def needs(extra: str, part: str) -> Iterator[None]:
    """Turn a missing package, among the imports inside, into one line of advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'{part} needs the {extra} extra: in a clone of spades, run pip install ".[{extra}]"',
            name=error.name,
        ) from None


def publish(module: str) -> None:
    """Have a module's public classes and functions give it as their `__module__`.

    Pickles, tracebacks and `help` then show the public module, wherever the code is kept.
    """
    namespace = vars(sys.modules[module])
    for name in namespace["__all__"]:
        if isinstance(namespace[name], type | FunctionType):
            namespace[name].__module__ = module
