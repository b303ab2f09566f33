"""English for the names in a game file."""

from collections import Counter
from collections.abc import Iterable

from ..errors import listed

# An action's name may be no verb, as ROCK is not, so only these are taken for one.
_VERBS = """accept accuse activate add advance answer ask attack bank bet bid block bluff borrow
bribe build burn bury buy call capture cast challenge charge check choose claim collect copy craft
deal decline defend deliver deploy destroy dig discard discover donate double draft draw drop end
exchange explore fight flee flip fold follow fund gain gather give go guess harvest heal hide hire
hit hold inspect invest join jump keep lay lead leave lend look make meld mine move name offer open
pass pay peek pick place plant play produce protect pull push put question raid raise recruit refuse
remove repair reroll research reserve rest retreat return reveal roll sail save score scrap search
sell send shoot show skip spend split spy stand stay steal stop store surrender swap take tap target
trade trash travel upgrade use visit vote wait withdraw work""".split()  # noqa: SIM905


def words_of(name: str) -> str:
    return name.lower().replace("_", " ")


def as_done(move: str) -> str:
    """As it follows a player's name: "buys" for "buy", and "chooses rock" for "rock"."""
    verb, space, rest = move.partition(" ")
    if verb not in _VERBS:
        return "is done" if move == "done" else f"chooses {move}"
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return f"{verb[:-1]}ies{space}{rest}"
    return f"{verb}{'es' if verb.endswith(('s', 'sh', 'ch', 'o')) else 's'}{space}{rest}"


def counted_cards(names: Iterable[str]) -> str:
    return listed(name if n == 1 else f"{n} x {name}" for name, n in Counter(names).items())


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
