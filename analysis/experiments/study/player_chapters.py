"""A mode's chapters on strategies and skill, and on cards."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from ....simcore.contract.outline import Family
from ....simcore.errors import listed
from ...charts.bars import bar_chart
from ...charts.effects import effect_chart
from ...formatting import A_SHARE, change_with_span, counted, percent, points, span
from ...reports.document import Exhibit, Table, estimate_table
from ...reports.effects import bound
from ...statistics.effects import Effect
from ...statistics.significance import TOLERANCE
from ..cards.analyse import Worth
from ..cards.exhibits import card_sections, name_of, worth_meaning, worth_words
from ..tournament.luck_report import luck_finding
from ..tournament.procedure import verdict_in_words
from ..tournament.sentences import bar_exhibit
from .evidence import LADDER, SEARCH, TOURNAMENT, Evidence
from .finding_problems import style_metric
from .problem_sentences import before_and_after
from .rule_chapters import MOST_BARS, TOO_SMALL, effects_exhibit


def styles_text(evidence: Evidence) -> tuple[list[str], list[str]]:
    """Paragraphs, and then what each style is."""
    intro, styles, is_contest = [], evidence.stored.styles, evidence.outline.competitive
    if SEARCH in evidence.parts:
        share, wins = evidence.rungs[-1].rate.unadjusted, evidence.outline.of_credit("wins")
        whole = f"{wins} among {evidence.usual_style} players" if is_contest else "games"
        if share.is_defined:
            intro += [
                f"The search player, who looks ahead, {'takes' if is_contest else 'wins'} "
                f"{percent(share.value)} of {whole} ({span(share, A_SHARE)})."
            ]
    else:
        intro += ["The search player, who looks ahead, is too slow to measure at this effort."]
    if evidence.ladder.luck:
        intro.append(luck_finding(evidence.ladder).text)
    if TOURNAMENT not in evidence.parts:
        return intro, []
    verdict = verdict_in_words(evidence.parts[TOURNAMENT].result)
    intro += [f"{verdict} The computer's styles are these:"]
    return intro, [f"{name}: {description}" for name, description in styles.items()]


def styles(evidence: Evidence) -> Iterator[Exhibit]:
    if TOURNAMENT in evidence.parts and evidence.outline.competitive:
        sections = evidence.parts[TOURNAMENT].document.sections()
        drawn = {each.name: each for section in sections for each in section.exhibits}
        drawn["matchups"].metrics = [style_metric(style) for style in evidence.lone_styles]
        wanted = "matchups", "commons-survival", "commons-wins"
        yield from (drawn[name] for name in wanted if name in drawn)
    elif TOURNAMENT in evidence.parts:
        title, teams = "Games won when everyone plays one style", evidence.team_wins
        family = Family(name="teams", title=title, axis="Share of games won")
        yield bar_exhibit(family.name, family, "Style", teams)
    rungs = {
        rung.title: rung.rate.unadjusted
        for rung in evidence.rungs
        if rung.rate.unadjusted.is_defined
    }
    if len(rungs) > 1:
        outline, fair = evidence.outline, 1 / evidence.usual.players
        alone = f"Share of {outline.of_credit('wins')}, alone among {evidence.usual_style} players"
        family = Family(
            name=LADDER,
            title="The ladder of skill, from random play onwards",
            axis=alone if outline.competitive else "Share of games won",
        )
        reference = (f"Fair: {percent(fair)}", fair) if outline.competitive else None
        notes = {
            "(noise ": "More noise makes more mistakes.",
            "(budget ": "A search looks ahead, by as many trial games as its budget.",
        }
        yield Exhibit(
            LADDER,
            family.title,
            estimate_table("Player", rungs, family),
            partial(bar_chart, family, rungs, reference),
            " ".join(note for word, note in notes.items() if any(word in rung for rung in rungs)),
        )


def _worthy(evidence: Evidence) -> list[Worth]:
    """The cards that players choose among. Roles are in the chapter on fairness."""
    pieces = evidence.valuation.pieces if evidence.valuation else []
    return [each for each in pieces if not each.is_role and each.per_offer.is_defined]


def _removals(evidence: Evidence) -> list[Effect]:
    pieces = evidence.valuation.pieces if evidence.valuation else []
    effects = (each.removal["win_rate"] for each in pieces if each.removal and not each.is_role)
    return sorted(effects, key=lambda effect: -effect.size)


def cards_intro(evidence: Evidence) -> Iterator[str]:
    if evidence.valuation and (pieces := _worthy(evidence)):
        verdicts = Counter(each.verdict for each in pieces)
        found = [counted(verdicts[v], v) for v in ("must-have", "trap") if verdicts[v]]
        yield (
            f"{worth_meaning(evidence.valuation)} Among {counted(len(pieces), 'card')}, the games "
            f"show {listed(found) or 'no must-have and no trap'}. A must-have is worth far more "
            f"than the usual card near its price, and a trap costs over {points(TOLERANCE)}."
        )
    effects = _removals(evidence)
    if moved := [effect for effect in effects if effect.verdict == "matters"]:
        yield (
            f"Of {counted(len(effects), 'card')} taken out of the game one at a time, {len(moved)} "
            f"clearly changed how often it is won. Without {name_of(moved[0])}, "
            f"{before_and_after(moved[0])}"
        )
    elif effects:
        yield (
            f"Of {counted(len(effects), 'card')} taken out of the game one at a time, none is "
            f"shown to change how often it is won. These games could miss up to {bound(effects)}."
        )


def _label(piece: Worth) -> str:
    return (
        piece.name if piece.cost is None else f"{piece.name} (cost\N{NO-BREAK SPACE}{piece.cost})"
    )


def cards(evidence: Evidence) -> Iterator[Exhibit]:
    band = (-TOLERANCE, TOLERANCE), TOO_SMALL
    pieces = _worthy(evidence)
    # If every worth could be nothing, the ten largest are just the ten luckiest.
    if evidence.valuation and any(
        p.sure_per_offer.low > 0 or p.sure_per_offer.high < 0 for p in pieces
    ):
        shown_first = sorted(
            pieces, key=lambda p: (p.verdict not in ("must-have", "trap"), -abs(p.per_offer.value))
        )
        bars = [(_label(p), p.sure_per_offer) for p in pieces if p in shown_first[:MOST_BARS]]
        title = "The cards that seem to matter most to their taker"
        words = worth_words(evidence.valuation)
        axis = f"Percentage points that an offer adds to {words}, with corrected 95% intervals"
        rows = [(each.name, change_with_span(each.sure_per_offer), each.verdict) for each in pieces]
        yield Exhibit(
            "worth",
            title,
            Table(("", "Worth in percentage points (corrected interval)", "Verdict"), rows),
            partial(effect_chart, title, axis, A_SHARE, bars, *band),
            "A line that crosses zero may be only luck. Other players may value a card otherwise.",
            [f"worth.{each.name}" for each in pieces],
        )
    effects = _removals(evidence)
    if moved := [effect for effect in effects if effect.verdict == "matters"]:
        title = "Taking one card out: the change in how often the game is won"
        named = [(name_of(each), each) for each in effects]
        yield effects_exhibit("removals", title, "Change", named, moved[:MOST_BARS])


def for_dead_card(evidence: Evidence, metric: str) -> Exhibit:
    assert evidence.valuation
    sections = card_sections(evidence.valuation)
    return next(each for section in sections for each in section.exhibits if metric in each.metrics)
