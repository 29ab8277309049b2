"""Prepares text for searching and sorting, so that letter case, accents and apostrophes make no difference."""

from functools import lru_cache
from unicodedata import combining, normalize

# Replacements for the letters that Unicode does not decompose, and for variants of the hyphen and the apostrophe.
_PLAIN_CHARACTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "‐": "-", "–": "-", "—": "-"}
    | dict.fromkeys("'’‘ʼ`´′", "")
)


def folded(text: str) -> str:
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
    return "".join(filter(str.isalnum, folded(name))), name
