"""How the headline numbers spread over plausible card sets."""

from ...statistics.lab.answer import Answer
from ...statistics.wording import percent
from ..document import Exhibit, Section, Table


def sections(answer: Answer) -> list[Section]:
    rows = [
        (row["with"], percent(row["value"]), f"{percent(row['low'])} to {percent(row['high'])}")
        for row in answer.tables["metrics"]
        if row["metric"] == "win_rate"
    ]
    table = Table(("With", "Games won", "95% interval"), rows)
    return [Section("Each retrial", [Exhibit("retrials", "How often the game is won", table)])]
