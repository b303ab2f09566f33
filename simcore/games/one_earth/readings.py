"""What One Earth's reports show."""

from ...contract.outline import Alarm, Curve, Family, Grouping, Line
from ...contract.readings import Measure, Readings, SeatTrait, play_mean, play_rate
from ...rules.ruleset import RuleSet
from .point_readings import SCORE_SHEET, companions, point_measures
from .rules import Play, Rules

STARTING_CARD = Grouping(
    name="starting_card",
    title="starting Project",
    holder="A player who starts with {label}",
    section="fairness",
)


def _curves(record: Rules) -> tuple[Curve, ...]:
    dangers = [Line(value=record.collapse_at, label="Collapse")]
    if not record.has_general:
        dangers.append(Line(value=record.warning_from, label="Warnings"))
        dangers.append(Line(value=record.critical_from, label="Critical Events"))
    if not record.scores_points:
        dangers.append(Line(value=record.win_below, label="No win"))
    target = (Line(value=record.target, label="Target"),)
    general = Curve(name="general_prosperity", title="The General's Prosperity", lines=target)
    return (
        Curve(name="global_emissions", title="Global Emissions", lines=tuple(dangers)),
        Curve(name="prosperity", title="Prosperity", lines=target, per_seat=True),
        *[Curve(name="victory_points", title="Victory points", per_seat=True)]
        * record.scores_points,
        *[general] * (record.mode == Play.SOLO),
    )


def _cards(rules: RuleSet) -> list[Measure]:
    projects = Family(
        name="bought_when_offered",
        title="How often each Project is bought when offered",
        labels=rules.names("projects"),
        axis="Share of the turns in which it was face up and affordable",
        note="This is what these strategies like, not what a card is worth. A card that nobody "
        "wants stays on show, and is passed over many times.",
        section="cards",
        alarms=(
            Alarm(
                side="below",
                level=0.03,
                text="{label} is bought in only {value} of the turns in which it is on offer",
            ),
        ),
    )
    measures = [Measure(projects, "projects.bought", per="projects.offered")]
    for deck, name, word in (
        ("technologies", "technology_funded", "Technology"),
        ("policies", "policy_funded", "Climate Policy"),
    ):
        family = Family(
            name=name,
            title=f"How often each {word} is funded",
            labels=rules.names(deck),
            axis="Share of games",
            section="cards",
            alarms=(
                Alarm(side="below", level=0.05, text="{label} is funded in only {value} of games"),
            ),
        )
        measures.append(Measure(family, deck))
    return measures


_ALWAYS = (
    play_mean("global_emissions", "Global Emissions at the end", "global_emissions"),
    play_mean("refreshes", "Market refreshes in a game", "refreshes"),
)
_SANCTIONS = (
    play_mean("critical_events", "Critical Events in a game", "critical_events"),
    play_mean("sanction_votes", "Sanction votes in a game", "sanction_votes"),
    play_rate("sanction_rate", "Sanction votes that pass", "sanctions", "sanction_votes"),
    play_mean("audit_discards", "Projects lost to audits in a game", "discards"),
)
_AID = (
    play_mean("aid_requests", "Requests for Foreign Aid in a game", "aid_requests"),
    play_rate("aid_granted_rate", "Requests for aid that are granted", "aid_gifts", "aid_requests"),
    play_rate(
        "promise_broken_rate",
        "Promises that are broken",
        "promises_broken",
        lambda tallies, _: tallies["promises_broken"] + tallies["promises_kept"],
    ),
)


def readings(rules: RuleSet) -> Readings:
    record: Rules = rules.record
    dealt = SeatTrait(STARTING_CARD, rules.names("projects"), "starting_project")
    columns = ["currency", "prosperity", "emissions", "blamed"]
    return Readings(
        curves=_curves(record),
        lead="victory_points" if record.scores_points else "prosperity",
        thresholds={"forgiven_collapse_rate": "collapse_at"},
        measures=(
            *_cards(rules),
            *(point_measures(rules) if record.scores_points else ()),
            *_ALWAYS,
            *_SANCTIONS * (not record.has_general),
            *_AID * (rules.players > 1),
        ),
        amounts={
            "currency": "currency",
            "emissions": "Emissions",
            "promises_broken": "promises broken",
            "deck_size": "Projects left in the deck",
        },
        score_sheet=SCORE_SHEET if record.scores_points else None,
        traits=(dealt,) if record.starting_projects else (),
        blame="blamed",
        game_columns={"global_emissions": "global_emissions"},
        seat_columns={
            name: name for name in columns + ["pyrrhic"] * (record.mode == Play.ADVANCED)
        },
        companions=companions(rules),
        score_word="victory points" if record.scores_points else "Prosperity",
        win_text="The player wins" if record.mode == Play.SOLO else "Somebody wins",
    )
