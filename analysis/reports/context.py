"""What a reader must know about how an experiment was made, beside its answer."""

import re
from collections import Counter
from dataclasses import replace

from ...simcore.errors import listed
from ...simcore.rules.book import TABLE, stored_cautions
from ...simcore.rules.paths import join_path
from ...simcore.rules.titles import Titles
from ...simcore.rules.values import Source
from ...simcore.runs.manifest import StoredRules
from ..formatting import capitalised, code, counted, shown, strategy_name
from ..storage.experiment import Design, Record, Skipped
from .document import Document, Exhibit, Section, Table
from .house_rules import house_warnings, unread_columns

_MOST_SKIPPED_SHOWN = 5
CAVEATS = (
    "Computer strategies played these games. People play differently, and other strategies can "
    "give other results.",
    "Each 95% interval covers the luck of this sample only, not a wrong card value or a weak "
    "strategy.",
)


def in_context(document: Document, record: Record) -> Document:
    """Add what is the same for every experiment."""
    design, titles = record.design, record.design.rules.titles
    # One with a scorecard names what it left out among its notes.
    skipped = () if document.scorecard else design.skipped
    players = (player for lineup in design.lineups for player in lineup)
    warnings = house_warnings(record.arms, players) + _experiment_warnings(design)

    def sections() -> list[Section]:
        rows = [skipped_in_words(each, titles) for each in skipped]
        listing = Exhibit("skipped", "What the rules forbid", Table(("Set-up", "Why"), rows))
        more = [Section(f"Skipped ({len(rows)})", [listing])] if rows else []
        return [*document.sections(), *more]

    json = {
        "games": record.arms[0].games,
        "play_seconds": design.play_seconds,
        "out": str(record.folder),
        "warnings": warnings,
        "overview": document.overview,
        "findings": [vars(finding) for finding in document.findings],
        "notes": document.notes,
        "skipped": [each.model_dump() for each in design.skipped],
        **document.json,
    }
    first_few = (skipped_in_words(each, titles) for each in skipped[:_MOST_SKIPPED_SHOWN])
    footer = [f"Skipped ({what}): {why}" for what, why in first_few]
    if len(skipped) > _MOST_SKIPPED_SHOWN:
        footer.append(f"Skipped {len(skipped) - _MOST_SKIPPED_SHOWN} more; the report lists them.")
    footer.append(f"Played in {json['play_seconds']:.1f} s. Tables: {record.folder}")
    return replace(
        document,
        title=f"{design.outlines[0].title}: {document.title}",
        subtitle=document.subtitle or _subtitle(record, document.games),
        warnings=warnings,
        sections=sections,
        assumptions=[*CAVEATS, *document.assumptions],
        rules=document.rules or design.rules,
        command=design.command_line,
        footer=[*document.footer, *footer],
        more_sheets=lambda: {"skipped": [each.model_dump() for each in skipped]},
        json=json,
    )


def skipped_in_words(skipped: Skipped, titles: Titles) -> tuple[str, str]:
    """What was skipped, and why. The reason was an error message, which names values by path."""
    reason = skipped.reason
    for change in skipped.label.split("; "):
        reason = reason.removeprefix(f"{change}: ")
    # A name of one word, such as "actions", may be just that word, and reads well as it is.
    paths = [name for name in titles.known if "_" in name and "." not in name]
    for deck, _, column in (name.partition(".") for name in titles.known if "." in name):
        paths += (join_path(deck, card, column) for card in titles.decks.get(deck, ()))
    for path in filter(reason.__contains__, paths):
        whole = rf"(?:\bthe )?(?<![\w.]){re.escape(path)}(?:\.\w+)*(?!\w)"
        reason = re.sub(
            whole, lambda found: f"the {titles.of(found[0].removeprefix('the '))}", reason
        )
    return titles.caption(skipped.label), capitalised(reason)


def _subtitle(record: Record, games: str) -> str:
    design, count = record.design, record.arms[0].games
    rules, seats = design.rules, Counter(player.spec for player in design.lineups[0])
    table = f"the {rules.mode} mode with {counted(rules.players, 'player')}"
    if tables := record.parameters.get("tables", [])[1:]:
        each = f"for each finalist at each of {len(tables) + 1} tables"
        return f"{counted(count, 'simulated game')} {each}{roles_and_changes(design)}"
    if games:
        return f"{games}, in {table}{roles_and_changes(design)}"
    alike = sum(arm.games == count and "robust" not in arm.tags for arm in record.arms)
    who = listed(f"{number} {strategy_name(spec)}" for spec, number in seats.items())
    each = f" for each of {alike:,} set-ups" if alike > 1 else ""
    return (
        f"{counted(count, 'simulated game')}{each}, starting from {table} "
        f"({who}){roles_and_changes(design)}"
    )


def roles_and_changes(design: Design) -> str:
    """The end of a subtitle."""
    roles = f", always with {listed(design.roles)}" if design.roles else ""
    return f"{roles}{at_table(design.rules)}.{changes_made(design.rules)}"


def changes_made(rules: StoredRules) -> str:
    """A sentence with the space before it, or nothing."""
    return f" Played with {rules.titles.phrase(rules.changes)}." if rules.changes else ""


def at_table(rules: StoredRules) -> str:
    return f", at the table {name!r}" if (name := rules.book.get(TABLE)) else ""


def assumed_warning(rules: StoredRules, stand_ins: str) -> list[str]:
    """What was doubtful in the user's files, then what the results assume."""
    return _cautions(rules) + _stand_in_warning(rules, stand_ins)


def _experiment_warnings(design: Design) -> list[str]:
    """Those of its own rules, then what is new in any rule set that was tried against them."""
    stand_ins = design.outlines[0].stand_ins
    found = assumed_warning(design.rules, stand_ins)
    for other in design.other_rules:
        found += [*unread_columns(design.rules, other), *_cautions(other)]
        if not set(_assumed_parts(other)) <= set(_assumed_parts(design.rules)):
            found += [f"In {other.origin}: {each}" for each in _stand_in_warning(other, stand_ins)]
    return list(dict.fromkeys(found))


def _cautions(rules: StoredRules) -> list[str]:
    cautions = stored_cautions(rules.book)
    return [text for text, modes in cautions if not modes or rules.mode in modes]


def _sources_by_part(rules: StoredRules) -> dict[str, Counter[Source]]:
    """A part is a deck, or a rule value."""
    parts: dict[str, Counter[Source]] = {}
    for path, stored in rules.values.items():
        parts.setdefault(path.partition(".")[0], Counter())[stored.source] += 1
    return parts


def _assumed_parts(rules: StoredRules) -> list[str]:
    parts = _sources_by_part(rules)
    # The round cap is ours, but it stands in for nothing.
    return [part for part in parts if parts[part][Source.ASSUMED] and part != "max_rounds"]


def _stand_in_warning(rules: StoredRules, stand_ins: str) -> list[str]:
    parts, assumed = _sources_by_part(rules), _assumed_parts(rules)
    if not assumed:
        return []
    count = sum(sources[Source.ASSUMED] for sources in parts.values())
    opening = f"{count} of the {len(rules.values)} rule and card values are assumed"
    decks = [part for part in parts if part in rules.book["decks"]]
    is_own = any(
        2 * parts[deck][Source.USER] > parts[deck].total() for deck in decks if deck not in assumed
    )
    checked = [part for part in rules.book.get("checked", ()) if part in parts]
    if not checked and not is_own:
        warning = f"{opening}, so these results describe our stand-in, not the published game."
        return [f"{warning} {stand_ins}".rstrip()]
    # The game's own sentence is about what the user has now replaced.
    left = [deck for deck in decks if deck in assumed]
    values = [part for part in assumed if part not in decks]
    checked, left, values = ([*map(rules.titles.of, some)] for some in (checked, left, values))
    sentences = [
        f"Checked against the real game: {listed(checked)}." if checked else "",
        f"{opening}, so the published game may play differently.",
        f"Our stand-in cards remain in {listed(left)}." if left else "",
        f"Rules that we assumed: {listed(values)}." if values else "",
    ]
    return [" ".join(filter(None, sentences))]


def appendices(rules: StoredRules) -> list[Exhibit]:
    titles = {"user": "Values that you set", "cards": "Your cards", "assumed": "Assumed values"}
    listings: dict[str, list[tuple[str, ...]]] = {name: [] for name in titles}
    title_of = rules.titles.of
    for path, each in rules.values.items():
        is_own_card = rules.plugin and path.partition(".")[0] in rules.book["decks"]
        row = capitalised(title_of(path)), shown(each.value), code(path)
        listings.get("cards" if is_own_card else each.source, []).append(row)
    return [
        Exhibit(name, f"{titles[name]} ({len(rows)})", Table(("", "Value", "Its path"), rows))
        for name, rows in listings.items()
        if rows
    ]
