"""What a reader must know about how a run was made."""

import shlex
from collections import Counter

from ...simcore.errors import listed
from ...simcore.rules.book import stored_cautions
from ...simcore.rules.values import Source
from ...simcore.runs.manifest import USUAL_ROWS, Manifest, StoredRules
from ..experiments.companions import as_named
from ..experiments.lab.stored import Design
from ..statistics.findings import TOLERANCE
from ..statistics.wording import counted, points, shown
from .document import Exhibit, Table

CAVEATS = (
    "Computer strategies played these games. People play differently, and other strategies can "
    "give other results.",
    "Each 95% interval covers the luck of this sample only, not a wrong card value or a weak "
    "strategy.",
)


def subtitle(manifest: Manifest) -> str:
    rules = manifest.rules
    seats = Counter(player.label for player in manifest.lineup)
    table = listed(f"{count} {label}" for label, count in seats.items())
    roles = f", always with {listed(manifest.roles)}" if manifest.roles else ""
    changes = f" Changed: {'; '.join(rules.changes)}." if rules.changes else ""
    # Such as the difficulty: a setting that the report compares with its neighbours.
    levels = dict.fromkeys(path for other in manifest.outline.companions for path in other.changes)
    level = "".join(
        f", {path}={shown(rules.values[path].value)}" for path in levels if path in rules.values
    )
    mode = f" of the {rules.mode} mode" * (not rules.plugin or rules.mode != "standard")
    if rules.plugin:
        changes = f" Rules from {rules.origin}.{changes}"
    elif rules.origin != rules.game:
        yours = sum(stored.source == Source.USER for stored in rules.values.values())
        changes = (
            f" Rules from {rules.origin}, with {counted(yours, 'value')} of your own.{changes}"
        )
    return (
        f"{counted(manifest.games_done, 'simulated game')}{mode} with "
        f"{counted(rules.players, 'player')} ({table}){roles}{level}.{changes}"
    )


def warnings(manifest: Manifest) -> list[str]:
    found = []
    if manifest.games_done < manifest.games_asked:
        found.append(
            f"This run was stopped: it covers {manifest.games_done:,} of the "
            f"{manifest.games_asked:,} games asked for. `tippingpoint resume` finishes it."
        )
    if (logged := manifest.games_logged) < manifest.games_done:
        kept = f"rows for only the first {logged:,} games" if logged else "no rows"
        found.append(
            f"These results cover all {manifest.games_done:,} games played, but the logs keep "
            f"{kept}."
        )
    return found + assumed_warning(manifest.rules, manifest.outline.stand_ins)


def assumed_warning(rules: StoredRules, stand_ins: str) -> list[str]:
    """What was doubtful in the user's files, then what the results assume."""
    return _cautions(rules) + _stand_in_warning(rules, stand_ins)


def experiment_warnings(design: Design) -> list[str]:
    """Those of its own rules, then what is new in any rule set that was tried against them."""
    stand_ins = design.outlines[0].stand_ins
    found = assumed_warning(design.rules, stand_ins)
    for other in design.other_rules:
        found += _cautions(other)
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
    sentences = [
        f"Checked against the real game: {listed(checked)}." * bool(checked),
        f"{opening}, so the published game may play differently.",
        f"Our stand-in cards remain in {listed(left)}." * bool(left),
        f"Rules that we assumed: {listed(values)}." * bool(values),
    ]
    return [" ".join(filter(None, sentences))]


def appendices(rules: StoredRules) -> list[Exhibit]:
    titles = {"user": "Values that you set", "cards": "Your cards", "assumed": "Assumed values"}
    listings: dict[str, list[tuple[str, str]]] = {name: [] for name in titles}
    for path, each in rules.values.items():
        is_own_card = rules.plugin and path.partition(".")[0] in rules.book["decks"]
        listings.get("cards" if is_own_card else each.source, []).append((path, shown(each.value)))
    return [
        Exhibit(name, f"{titles[name]} ({len(rows)})", Table(("Path", "Value"), rows))
        for name, rows in listings.items()
        if rows
    ]


def assumptions(tests: int) -> list[str]:
    return [
        *CAVEATS,
        f"A finding about fairness is more than {points(TOLERANCE)} from even. Every finding holds "
        f"after allowing for the {tests} things that were checked, so its interval is wider than "
        "the one in its chart.",
    ]


def command(manifest: Manifest) -> str:
    rules = manifest.rules
    words = ["tippingpoint", "run", rules.origin, "--mode", rules.mode, "-p", str(rules.players)]
    for player in as_named(manifest.lineup):
        words += ["-s", player.typed]
    for flag, values in ("--role", manifest.roles), ("--set", rules.changes):
        words += [word for value in values for word in (flag, value)]
    words += ["--rows", str(manifest.rows)] * (manifest.rows != USUAL_ROWS)
    return shlex.join([*words, "-n", str(manifest.games_done), "--seed", str(manifest.seed)])
