"""House rules as data: the options, what follows from them, and which do not fit together."""

from spades._rules.rules import BASIC, Rules

__all__ = ["BASIC", "Rules"]
