"""Why a game ended, in words."""

from spades._rules import Rules
from spades._scoring.ending import is_out
from spades._show.names import Names, team_names
from spades._values.results import Round, Score
from spades._values.words import counted


def why_over(rules: Rules, last: Round, names: Names = None) -> str:
    """Say how this round ended the game. The text is empty if it did not."""
    if last.winner is None:
        return ""
    teams = team_names(rules, names)
    verb = "passed" if rules.must_exceed else "reached"
    match last.ending:
        case "boston":
            return f"{teams[last.winner]} took every trick: a Boston wins the game (rule 7.3)."
        case "sets":
            out = [
                f"{team} went out, {_sets(rules, score)}"
                for team, score in zip(teams, last.scores, strict=True)
                if is_out(rules, score)
            ]
            return f"{'; '.join(out)} (rule 7.4)."
        case "target":
            return f"{teams[last.winner]} {verb} the target of {rules.target} (rule 7.1)."
        case "floor":
            points = [score.points for score in last.scores]
            lowest = teams[points.index(min(points))]
            return f"{lowest} {verb} the floor of {rules.floor} (rule 7.1)."
    return f"Round {last.number} was the last (rule 7.1)."


def _sets(rules: Rules, score: Score) -> str:
    if rules.set_limit is not None and score.sets >= rules.set_limit:
        return f"set {counted(score.sets, 'time')}"
    return f"set {counted(score.set_streak, 'time')} in a row"
