"""Text as people search for it and look it up: without its case, its accents or the shape of its apostrophes."""

from functools import lru_cache
from unicodedata import combining, normalize

# Letters that Unicode does not take apart, and the marks that stand in for an apostrophe or a hyphen.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "‐": "-", "–": "-", "—": "-"}
    | dict.fromkeys("'’‘ʼ`´′", "")
)


def folded(text: str) -> str:
    if text.isascii():
        return text.lower().replace("'", "").replace("`", "")  # the same as below, and much quicker
    plain = text.casefold().translate(_PLAIN)
    if plain.isascii():
        return plain
    letters = (letter for letter in normalize("NFKD", plain) if not combining(letter))
    return "".join(letters).casefold().translate(_PLAIN)  # taking apart can bring out capitals, as in ™


@lru_cache(maxsize=32_768)
def dictionary_order(name: str) -> tuple[str, str]:
    """Letter by letter: spaces and marks count only between names that are otherwise the same."""
    return "".join(filter(str.isalnum, folded(name))), name
