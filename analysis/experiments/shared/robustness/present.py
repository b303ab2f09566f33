"""The sentences that say how far a finding carries."""

from collections import Counter
from collections.abc import Iterator, Sequence

from .....simcore.errors import listed
from .....simcore.rules.titles import Titles
from ....formatting import counted, percent
from ....reports.document import Statement
from ....statistics.estimates import Estimates
from ....statistics.measured import Measured
from .analyse import FEWEST_SETS, Claim, Robustness, Standing

_MOST_RIVALS = 3
_NEARLY_ALL = 0.9
# Each metric, with the least difference in it that makes another kind of game.
_KINDS_OF_GAME = (
    ("rounds.mean", 0.1, "shorter games", "longer games"),
    ("win_rate", 0.01, "fewer wins", "more wins"),
)


def robust_method(games: int) -> str:
    return (
        f"Each card set and kind of table played {games:,} other games. A finding holds there if "
        "it is again past its tolerance, in the same direction, with a 95% interval that rules "
        "out luck. The plausible ranges are our guesses too; the real cards may lie outside them."
    )


def with_robustness(
    robustness: Robustness, finding: Statement, claim: Claim, titles: Titles
) -> Statement:
    # A finding may mention other metrics in passing, and only its own is tested again.
    subject = "The first result here"
    sentences = list(_for_cards(robustness, claim, subject, titles))
    sentences += _for_tables(robustness, claim, "It" if sentences else subject)
    if robustness.learned:
        sentences.append(with_learners(claim, robustness.learned))
    return Statement(finding.metric, " ".join([finding.text, *sentences]), finding.size)


def with_learners(claim: Claim, trainings: Sequence[Measured]) -> str:
    words: dict[Standing, str] = {
        "holds": "it holds",
        "fails": "it does not hold",
        "unclear": "it is too noisy to tell",
        "undefined": "it cannot be measured",
    }
    return f"With players who learned the rules, {words[claim.standing_with_learners(trainings)]}."


def ranking_sentence(robustness: Robustness, metric: str, highest: bool) -> str:
    """How often `metric` is at that end of its family, and what else is."""
    known = [arm for arm in robustness.draws if arm.at(metric).is_defined]
    if not known:
        return ""
    family, pick = known[0].family_of(metric), max if highest else min
    ends = Counter[str]()
    for arm in known:
        labels = [m for m in arm.families[family.name].metrics if arm.at(m).is_defined]
        ends[pick((arm[m].value, m) for m in labels)[1]] += 1
    names = {m: m.removeprefix(f"{family.name}.") for m in (metric, *ends)}
    if family.name.endswith(".seat"):
        names = {m: f"Seat {name}" for m, name in names.items()}
    own = ends.pop(metric, 0)
    rivals = [f"{names[m]} in {count}" for m, count in ends.most_common(_MOST_RIVALS)]
    if len(ends) > _MOST_RIVALS:
        rivals.append("others in the rest")
    instead = f" ({listed(rivals)})" if rivals else ""
    return (
        f"{names[metric]} comes out {'highest' if highest else 'lowest'} in {own} of the "
        f"{len(known)} card sets{instead}."
    )


def _for_cards(robustness: Robustness, claim: Claim, subject: str, titles: Titles) -> Iterator[str]:
    if not robustness.draws:
        return
    standings = [claim.standing(arm) for arm in robustness.draws]
    words: dict[Standing, str] = {
        "fails": "not for {}",
        "unclear": "too noisy to tell for {}",
        "undefined": "no value for {}",
    }
    rest = [text.format(n) for key, text in words.items() if (n := standings.count(key))]
    text = f"{subject} holds for {standings.count('holds')} of {len(standings)} plausible card sets"
    yield f"{text} ({'; '.join(rest)})." if rest else f"{text}."
    if "fails" in standings and (blamed := robustness.blamed(claim)):
        yield f"It depends on our guess for {listed(f'the {titles.of(path)}' for path in blamed)}."


def _for_tables(robustness: Robustness, claim: Claim, subject: str) -> Iterator[str]:
    words = {
        "holds": "holds with",
        "fails": "does not hold with",
        "unclear": "is too noisy to tell with",
    }
    standings = {robustness.sides[arm].label: claim.standing(arm) for arm in robustness.tables}
    if len(standings) > 1 and set(standings.values()) == {"holds"}:
        yield f"{subject} holds for all {len(standings)} other kinds of table."
    elif parts := [
        f"{text} {listed(labels, 'and with')}"
        for key, text in words.items()
        if (labels := [label for label in standings if standings[label] == key])
    ]:
        yield f"{subject} {'; it '.join(parts)}."


def robustness_notes(robustness: Robustness) -> list[str]:
    parameters, notes = robustness.parameters, []
    if parameters["redrawn"]:
        aside = f"; {robustness.set_aside} more were set aside as unplayable"
        notes.append(
            f"{counted(len(parameters['redrawn']), 'assumed value')} redrawn within their "
            f"plausible ranges gave {counted(len(robustness.draws), 'card set')}"
            f"{aside if robustness.set_aside else ''}."
        )
    else:
        notes.append("No assumed value has a range to be redrawn in, so only players varied.")
    if robustness.learned:
        notes.append(
            f"{len(robustness.learned)} learned players, trained separately, each played "
            f"{robustness.learned[0].games:,} games. What is said of them allows for the luck of "
            "training."
        )
    if parameters["fixed"]:
        count = len(parameters["held"])
        held = f" ({count} because the change sets them)" if count else ""
        notes.append(f"{counted(parameters['fixed'], 'assumed value')} stayed as they are{held}.")
    if robustness.draws:
        wins, lengths = robustness.across("win_rate"), robustness.across("rounds.mean")
        notes.append(
            f"Across those card sets, the win rate runs from {percent(wins[0])} to "
            f"{percent(wins[-1])} (median {percent(wins[len(wins) // 2])}), and the mean length "
            f"from {lengths[0]:,.1f} to {lengths[-1]:,.1f}."
        )
    return notes


def unlike_the_rules(sets: Sequence[Estimates], own: Estimates) -> list[str]:
    """A caution, if the rules as they stand lie well to one side of nearly all the card `sets`."""
    if len(sets) < FEWEST_SETS:
        return []
    ways = []
    for metric, margin, less, more in _KINDS_OF_GAME:
        _, low, high = own[metric]
        drawn = [each[metric].value for each in sets]
        if sum(value < low - margin for value in drawn) >= _NEARLY_ALL * len(drawn):
            ways.append(less)
        elif sum(value > high + margin for value in drawn) >= _NEARLY_ALL * len(drawn):
            ways.append(more)
    caution = (
        f"Nearly every plausible card set gives {listed(ways)} than these rules do, so the sets "
        "say little about other cards that would keep the game as it is."
    )
    return [caution] if ways else []
