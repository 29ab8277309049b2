"""Helpers for English text: plurals and lists for messages, and the forms in which text is searched and sorted."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from unicodedata import combining, normalize


def _noun(number: int, singular: str, plural: str) -> str:
    """Return the singular or the plural to go with `number`. Without a `plural`, add "s" to the singular."""
    if number == 1:
        return singular
    return plural or f"{singular}s"


def with_count(number: int, singular: str, plural: str = "") -> str:
    """Return the number followed by the noun, such as "1 Wound" or "3 Wounds"."""
    return f"{number:,} {_noun(number, singular, plural)}"


def with_quantity(name: str, number: int) -> str:
    """Return the name followed by a multiplication sign and its quantity, or only the name if the quantity is 1."""
    return name if number == 1 else f"{name} × {number:,}"


def successes(number: int) -> str:
    """Return text such as "1 Success" or "2 Successes"."""
    return with_count(number, "Success", "Successes")


def dice(number: int) -> str:
    """Return text such as "1 die" or "2 dice"."""
    return with_count(number, "die", "dice")


def damage(amount: int, kind: str) -> str:
    """Return text such as "5 heat damage". Physical damage is just "5 damage"."""
    return f"{amount:,} damage" if kind == "physical" else f"{amount:,} {kind} damage"


def number_word(amount: int) -> str:
    """Return 0 to 9 as a word ("none", "one" and so on), and any other number in digits."""
    words = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return words[amount] if 0 <= amount < len(words) else f"{amount:,}"


def with_count_in_words(amount: int, singular: str, plural: str = "") -> str:
    """Return the same as `with_count`, but with 0 to 9 as words, such as "no Wounds" or "one Wound"."""
    return f"{number_word(amount) if amount else 'no'} {_noun(amount, singular, plural)}"


_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("ice", "ouse"))


def singular_forms(noun: str) -> set[str]:
    """Return the noun and each singular that it could be the plural of, such as "wolf" for "wolves"."""
    forms = {noun.removesuffix(plural) + singular for plural, singular in _PLURAL_ENDINGS if noun.endswith(plural)}
    return {noun, *forms} - {""}


def english_list(items: Iterable[str], conjunction: str = "and") -> str:
    """Return the items as an English list, such as "a, b and c"."""
    *head, tail = list(items) or [""]
    return f"{', '.join(head)} {conjunction} {tail}" if head else tail


def percent(chance: Fraction) -> str:
    """Return the chance as a rounded percentage. It is "0%" or "100%" only if the outcome is certain."""
    rounded = round(chance * 100)
    if rounded == 0 and chance > 0:
        return "under 1%"
    if rounded == 100 and chance < 1:
        return "over 99%"
    return f"{rounded}%"


def joined(separator: str, *parts: str) -> str:
    """Join the parts that are not empty with `separator`."""
    return separator.join(part for part in parts if part)


def capitalized(text: str) -> str:
    """Return the text with a capital first letter. Unlike `str.capitalize`, this leaves the other letters alone."""
    return text[:1].upper() + text[1:]


# Replacements for the letters that Unicode does not decompose, and for variants of the hyphen and the apostrophe.
_PLAIN_CHARACTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "‐": "-", "–": "-", "—": "-"}
    | dict.fromkeys("'’‘ʼ`´′", "")
)


def search_form(text: str) -> str:
    """Return the text in lower case, without accents and without apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "").replace("`", "")  # gives the same result as the code below, much faster
    plain = text.casefold().translate(_PLAIN_CHARACTERS)
    if plain.isascii():
        return plain
    letters = (letter for letter in normalize("NFKD", plain) if not combining(letter))
    return "".join(letters).casefold().translate(_PLAIN_CHARACTERS)  # decomposing can produce capitals, as with ™


@lru_cache(maxsize=32_768)
def dictionary_order(name: str) -> tuple[str, str]:
    """Return a sort key that compares letter by letter. Spaces and punctuation only break ties."""
    return "".join(filter(str.isalnum, search_form(name))), name


def with_spark_cost(action: str, spark: int) -> str:
    """Return the name of an action with its price, such as "Re-roll for 1 Spark". A free action has only its name."""
    return f"{action} for {spark} Spark" if spark else action


def sentence(text: str) -> str:
    """Return the text with a capital letter and a full stop, or "" if there is no text."""
    text = capitalized(text.strip())
    return text if not text or text.endswith((".", "!", "?", "…")) else f"{text}."
