"""What a reader must know about how a run was made."""

import shlex
from collections import Counter

from ...simcore.errors import listed
from ...simcore.rules.values import Source
from ...simcore.runs.manifest import Manifest, StoredRules
from ..experiments.companions import as_named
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
    if rules.origin != rules.game:
        yours = sum(stored.source == Source.USER for stored in rules.values.values())
        changes = (
            f" Rules from {rules.origin}, with {counted(yours, 'value')} of your own.{changes}"
        )
    return (
        f"{counted(manifest.games_done, 'simulated game')} of the {rules.mode} mode with "
        f"{counted(rules.players, 'player')} ({table}){roles}{level}.{changes}"
    )


def warnings(manifest: Manifest) -> list[str]:
    found = []
    if manifest.games_done < manifest.games_asked:
        found.append(
            f"This run was stopped: it covers {manifest.games_done:,} of the "
            f"{manifest.games_asked:,} games asked for."
        )
    return found + assumed_warning(manifest.rules, manifest.outline.stand_ins)


def assumed_warning(rules: StoredRules, stand_ins: str) -> list[str]:
    sources = Counter(stored.source for stored in rules.values.values())
    warning = (
        f"{sources[Source.ASSUMED]} of the {sources.total()} rule and card values are assumed, "
        f"so these results describe our stand-in, not the published game. {stand_ins}"
    )
    return [warning.rstrip()] if sources[Source.ASSUMED] else []


def appendices(rules: StoredRules) -> list[Exhibit]:
    found = []
    for source, title in (Source.USER, "Values that you set"), (Source.ASSUMED, "Assumed values"):
        values = rules.values.items()
        if rows := [(path, shown(each.value)) for path, each in values if each.source == source]:
            found.append(Exhibit(source, f"{title} ({len(rows)})", Table(("Path", "Value"), rows)))
    return found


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
        words += [
            "-s",
            player.spec if player.label == player.spec else f"{player.label}={player.spec}",
        ]
    for flag, values in ("--role", manifest.roles), ("--set", rules.changes):
        words += [word for value in values for word in (flag, value)]
    return shlex.join([*words, "-n", str(manifest.games_done), "--seed", str(manifest.seed)])
