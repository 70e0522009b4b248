"""The rules of Spades as pure functions. It has no clock, no random generator and no I/O."""
