"""What is wrong in a study's experiments: a style, a card or a ruling."""

import statistics
from collections.abc import Iterator, Sequence

from ..findings import TOLERANCE, Finding
from ..intervals import ALPHA
from ..lab.cards import Piece, worth_metric
from ..lab.effects import Effect
from ..lab.measured import SEAT_GAP
from ..wording import capitalised, first_few, percent, points, shown, span
from .evidence import TOURNAMENT, Evidence
from .probes import Probe
from .problems import CARDS, RULINGS, STYLES, Problem, with_count

_MOST_NAMED = 3


def style_metric(style: str) -> str:
    return f"win_share_per_seat.strategy.{style}"


def of_styles(evidence: Evidence) -> Iterator[Problem]:
    lone, usual, players = evidence.lone_styles, evidence.usual_style, evidence.usual.players
    if not evidence.outline.competitive:
        return
    shares = {style: arm.at(style_metric(style), ALPHA / len(lone)) for style, arm in lone.items()}
    fair = 1 / players
    ahead = [style for style, e in shares.items() if e.value - fair > TOLERANCE and e.low > fair]
    if not ahead:
        return
    style, *others = sorted(ahead, key=lambda style: -shares[style].value)
    metric, share = style_metric(style), shares[style]
    takes = (
        f"One {style} player among {usual} ones takes {percent(share.value)} of "
        f"{evidence.outline.of_credit('wins')}"
    )
    text = f"{takes} ({span(share, lone[style].family_of(metric))}); fair is {percent(fair)}."
    text += "".join(f" One {each} player takes {percent(shares[each].value)}." for each in others)
    won = {each: estimate.value for each, estimate in evidence.team_wins.items()}
    beside, without = lone[style]["win_rate"].value, won[usual]
    if max(abs(beside - without), abs(won[style] - without)) > TOLERANCE:
        text += (
            f" {percent(without, 0)} of games are won with no such player, {percent(beside, 0)} "
            f"with one, and {percent(won[style], 0)} if everyone plays that way."
        )
    is_dominant = evidence.parts[TOURNAMENT].answer.json.get("dominant") == style
    title = f"Playing {style} beats {'every other style' if is_dominant else f'{usual} play'}"
    if share.value * beside <= fair * without:
        title = f"Playing {style} spoils the game, and takes the wins that are left"
    probe = Probe(
        mode=evidence.mode,
        players=players,
        metric=metric,
        side="above",
        strategies=(style, *[usual] * (players - 1)),
    )
    yield Problem(
        mode=evidence.mode,
        name="styles",
        topic=STYLES,
        title=title,
        text=with_count(evidence, players, text),
        brief=f"{takes}; fair is {percent(fair)}.",
        size=share.value - fair,
        metric=metric,
        players=players,
        probe=probe,
        to_mend=probe,
    )


def of_cards(evidence: Evidence) -> Iterator[Problem]:
    if (valuation := evidence.valuation) is None:
        return
    said = {finding.metric: finding for finding in valuation.findings}
    titles = {"must-have": "is a must-have", "trap": "is a trap", "dead": "is hardly ever taken"}
    # Where a game watches its cards itself, it has already said which go unused.
    is_watched = any(each.section == "cards" and each.alarms for each in evidence.outline.families)
    for verdict, title in titles.items():
        is_dead = verdict == "dead"
        for piece in (each for each in valuation.pieces if each.verdict == verdict):
            finding = said.get(f"{'taken' if is_dead else 'worth'}.{piece.name}")
            if finding and not (is_dead and is_watched):
                probe = None if is_dead else _worth_probe(evidence, piece, valuation.pieces)
                yield Problem(
                    mode=evidence.mode,
                    name=verdict,
                    topic=CARDS,
                    title=f"{piece.name} {title}",
                    text=with_count(evidence, evidence.usual.players, _card_text(piece, finding)),
                    brief=f"{piece.name} {title}.",
                    size=finding.size,
                    metric=finding.metric,
                    players=evidence.usual.players,
                    probe=probe,
                    to_mend=probe,
                )


def _card_text(piece: Piece, finding: Finding) -> str:
    """Without the opening that the title repeats."""
    return capitalised(finding.text[len(piece.name) :].partition(": ")[2])


def _worth_probe(evidence: Evidence, piece: Piece, pieces: Sequence[Piece]) -> Probe:
    """A card that nobody wants has no worth either, so a must-have is only brought into line."""
    kin = [p.worth.value for p in pieces if p.verdict == piece.verdict and p is not piece]
    return Probe(
        aim=statistics.median(kin or [TOLERANCE]) if piece.worth.value > 0 else None,
        mode=evidence.mode,
        players=evidence.usual.players,
        metric=worth_metric(evidence.outline),
        side="below" if piece.worth.value > 0 else "above",
        subject=piece.name,
        forbidden=(piece.deck, piece.name),
    )


def weighty_rulings(evidence: Evidence) -> list[Effect]:
    """For each ruling that moves wins or fairness, its largest effect."""
    effects = [
        effect
        for metric in ("win_rate", SEAT_GAP)
        for effect in evidence.effects(metric, of_rulings=True)
        if effect.verdict == "matters" and abs(effect.plain.value) > TOLERANCE
    ]
    largest: dict[str, Effect] = {}
    for effect in sorted(effects, key=lambda effect: -abs(effect.plain.value)):
        largest.setdefault(effect.arm.tags["path"], effect)
    return list(largest.values())


def before_and_after(effect: Effect) -> str:
    """As in "the game is won 12% of the time, not 61%"."""
    row, outline = effect.row(), effect.arm.outline
    if effect.metric == "win_rate":
        return f"{percent(row['after'], 0)} of games are won, not {percent(row['before'], 0)}"
    if effect.metric == SEAT_GAP:
        return (
            f"the best seat leads the worst by {points(row['after'])}, not {points(row['before'])}"
        )
    return (
        f"a game lasts {row['after']:.1f} {outline.round_word}s on average, not {row['before']:.1f}"
    )


def of_rulings(evidence: Evidence) -> Iterator[Problem]:
    if not (effects := weighty_rulings(evidence)):
        return
    top, *others = effects
    tags, players = top.arm.tags, evidence.usual.players
    brief = f"If {tags['path']} is {shown(tags['to'])}, {before_and_after(top)}."
    text = (
        f"We set {tags['path']} to {shown(tags['from'])}. If it should be {shown(tags['to'])}, "
        f"{before_and_after(top)}. ({evidence.meaning(tags['path'])})"
    )
    named = first_few([effect.arm.tags["path"] for effect in others], _MOST_NAMED)
    yield Problem(
        mode=evidence.mode,
        name="rulings",
        topic=RULINGS,
        title="An unclear rule changes the result",
        text=with_count(evidence, players, text)
        + f" Other readings matter for {named} too." * bool(named),
        brief=brief,
        size=abs(top.plain.value),
        metric=top.metric,
        players=players,
        probe=Probe(
            mode=evidence.mode,
            players=players,
            metric=top.metric,
            side="above" if top.plain.value > 0 else "below",
            change=top.arm.label,
        ),
    )
