"""A table's own rules (section 10 of the rules), and how their functions are called."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from attrs import field, frozen

from spades._core.actions import Bid
from spades._core.cards import Card
from spades._core.errors import (
    CustomRuleError,
    InvalidRulesError,
    flag,
    in_order,
    instance,
    whole,
    wrong_type,
)
from spades._core.results import Round
from spades._core.words import quoted

T = TypeVar("T")


def _one_line(rule: object, declared: Any, text: str) -> None:
    name = f"a custom rule's {declared.name}"
    if not (instance(name, text, str).strip() and text.isprintable()):
        message = f"{name} must be one line of text, not {quoted(text)}"
        raise InvalidRulesError(message, options=("custom",))


def _function(rule: object, declared: Any, function: object) -> None:
    if function is not None and not callable(function):
        raise wrong_type(declared.name, "a function or None", function)


@frozen
class CustomRule:
    """A rule of a table's own, for `Rules(custom=...)`. Its functions must be pure.

    If one raises, or returns the wrong type, the `SpadesError` names the rule and the class of
    the exception. It leaves out the exception's text, which may be about another seat's hand.

    >>> no_ones = CustomRule("no-ones", "Nobody may bid 1.", allows_bid=lambda _, b: b.tricks != 1)
    >>> legal_actions(deal(new_game(Rules(custom=[no_ones])), seed=7))[:3]
    (Bid(0), Bid(2), Bid(3))
    """

    #: What refusals, records and saved sheets call it.
    name: str = field(validator=_one_line)
    #: The rule in plain words, for refusals and `explain`.
    sentence: str = field(validator=_one_line)
    #: `(view, bid) -> bool`: may the view's seat make this bid (rule 10.1)?
    allows_bid: Callable[[Any, Bid], bool] | None = field(
        default=None, kw_only=True, validator=_function
    )
    #: `(view, card) -> bool`: may the view's seat play this card (rule 10.1)?
    allows_card: Callable[[Any, Card], bool] | None = field(
        default=None, kw_only=True, validator=_function
    )
    #: `(round, team) -> int`: the points that the team wins or loses by this rule (rule 10.2).
    points: Callable[[Round, int], int] | None = field(
        default=None, kw_only=True, validator=_function
    )


def as_custom_rules(rules: Iterable[CustomRule]) -> tuple[CustomRule, ...]:
    """Take custom rules in order, if their names differ."""
    given = tuple(instance("custom rule", rule, CustomRule) for rule in in_order("custom", rules))
    names = [rule.name for rule in given]
    for name in names:
        if names.count(name) > 1:
            message = f"two custom rules are named {quoted(name)}"
            raise InvalidRulesError(message, options=("custom",))
    return given


def named_custom_rules(names: object, known: Iterable[CustomRule]) -> list[CustomRule]:
    """Find the rules that some data names. Data never brings code, so they must be handed in."""
    by_name = {rule.name: rule for rule in as_custom_rules(known)}
    if not (isinstance(names, list | tuple) and all(isinstance(name, str) for name in names)):
        message = f"custom must be a list of names, not {quoted(names)}"
        raise InvalidRulesError(message, options=("custom",))
    for name in names:
        if name not in by_name:
            message = f"the custom rule {quoted(name)} was not given: data holds only its name"
            raise InvalidRulesError(message, options=("custom",))
    return [by_name[name] for name in names]


def allows(rule: CustomRule, view: object, choice: Bid | Card) -> bool:
    """Ask a rule about a bid or a card. A rule with no function for it allows it."""
    function = rule.allows_bid if isinstance(choice, Bid) else rule.allows_card
    return function is None or _called(rule, function, (view, choice), flag, "True or False")


def custom_points(rules: Iterable[CustomRule], played: Round, team: int) -> int:
    """Add up the points that these rules give a team."""
    return sum(
        _called(rule, rule.points, (played, team), whole, "a whole number that fits in 64 bits")
        for rule in rules
        if rule.points
    )


def _called(
    rule: CustomRule,
    function: Callable[..., object],
    arguments: tuple[object, ...],
    check: Callable[[str, object], T],
    wanted: str,
) -> T:
    try:
        result = function(*arguments)
    except Exception as error:
        fault = f"raised {type(error).__name__}"
    else:
        try:
            return check("the result", result)
        except (TypeError, ValueError):
            fault = f"returned a value of type {type(result).__name__}, not {wanted}"
    # Raised outside the handlers, so that the error does not even link to the first one.
    raise CustomRuleError(f"the custom rule {rule.name!r} {fault}")
