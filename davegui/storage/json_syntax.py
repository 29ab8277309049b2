"""Parsing JSON. For invalid JSON, the error names the mistake that a person most likely made, and where it is."""

import json
import re
from functools import partial
from typing import Any

from davegui.storage.errors import InvalidContent
from davegui.storage.json_to_values import describe_json, json_object

_CURLY_QUOTE_MESSAGE = "a curly quote; JSON needs the straight one, so turn off your editor's smart quotes"
# Each pair is a pattern that may match where the parser stopped, and the explanation to give if it does.
_COMMON_MISTAKES = (
    (r"[“”„‟«»″]", _CURLY_QUOTE_MESSAGE),
    (r"```", "a Markdown code fence; delete its lines"),
    (r"['‘’`]", "a single quote; JSON needs straight double quotes"),
    (r"[\u00a0\u2007\u202f]", "a no-break space; replace it with an ordinary space"),
    (
        r"[\u2000-\u200d\u2028\u2029\u2060\u3000\ufeff]",
        "a special or invisible space; replace it with an ordinary space",
    ),
    (r"//|/\*|#", "a comment, which JSON does not allow; delete it"),
    (r"(?i:true|false|null)\b", "JSON spells true, false and null in small letters"),
    (r"None\b", "JSON says null, not None"),
)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_CLOSING_CURLY_QUOTE = re.compile(r"[“”„‟″](?=\s*[,:}\]])")


def parse(data: bytes) -> Any:
    """Parse the bytes of a JSON file, or raise `InvalidContent` with an explanation that a player can act on."""
    if data and not data.lstrip(b"\0"):
        raise InvalidContent("the file holds only zero bytes")
    if data.startswith(b"{\\rtf"):
        raise InvalidContent(
            "this is a Rich Text (RTF) document; save it as plain text (in TextEdit: Format > Make Plain Text)"
        )
    try:
        return json.loads(data, object_pairs_hook=partial(json_object, {}), strict=False)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise InvalidContent("the file is empty") from None
        position, cause = _diagnose(error)
        line = error.doc.count("\n", 0, position) + 1
        column = position - error.doc.rfind("\n", 0, position)
        raise InvalidContent(f"at line {line}, column {column}: {cause}") from None
    except UnicodeError as error:
        raise InvalidContent(
            f"at byte {getattr(error, 'start', 0):,}: not UTF-8 or UTF-16 text; save it as UTF-8"
        ) from None
    except RecursionError:
        raise InvalidContent("the brackets are nested far deeper than in any davegui file") from None
    except ValueError:
        raise InvalidContent("a number has thousands of digits") from None


def _diagnose(error: json.JSONDecodeError) -> tuple[int, str]:
    """Return the position of the most likely mistake behind a parser error, and an explanation of the mistake."""
    text, position = error.doc, error.pos
    unterminated = error.msg.startswith("Unterminated")
    # A string that is closed by a curly quote runs on to the next straight quote, and the parser fails only there.
    last_string = None
    for string in _STRING.finditer(text):
        if string.start() > position or (string.start() == position and not unterminated):
            break
        last_string = string
    if last_string and (unterminated or last_string.end() == position):
        curly = _CLOSING_CURLY_QUOTE.search(text, *last_string.span())
        if curly:
            return curly.start(), _CURLY_QUOTE_MESSAGE
    for pattern, cause in _COMMON_MISTAKES:
        if re.compile(pattern).match(text, position):
            return position, cause
    before, after = text[:position].rstrip(), text[position:].strip()
    if not after or unterminated:
        return position, "the file stops short"
    if after[0] == "," and after[1:].lstrip()[:1] in ("]", "}"):
        return position, "JSON allows no comma before a closing bracket"
    if before.endswith(",") and after[0] in "]}":
        return len(before) - 1, "JSON allows no comma before a closing bracket"
    if error.msg == "Expecting ',' delimiter":
        return position, "a comma or a closing bracket is missing here"
    found = describe_json(after[:50].splitlines()[0])
    return position, f"not valid JSON ({error.msg.removesuffix(' at')}), found {found}"
