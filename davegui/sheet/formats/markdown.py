"""A character or a handbook as text. It has lists and no tables, which most chats do not draw."""

import re
from collections.abc import Iterable, Iterator, Sequence

from davegui.rules.basics.stats import STATS, Stats
from davegui.rules.basics.words import joined
from davegui.sheet.content.character import Fact, SheetContent
from davegui.sheet.content.entries import CREDIT, EntryText
from davegui.sheet.content.handbook import Chapter, Handbook
from davegui.sheet.content.stat_block import StatBlock, tracker_facts

CHAT_LIMIT = 2000  # the longest message that Discord takes
# How many items a list keeps, and how many letters each, until a stat block fits a message.
_CUTS = ((60, 400), (12, 120), (6, 50), (3, 24))
_MARKUP = re.compile(r"[\\`*_~|<>\[\]#&$^={}@]|:(?=\S)|^[-+]|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])")  # which would begin a list
_PING = re.compile(r"@(?=everyone|here)")  # a chat acts on these even when they are escaped


def _text(text: str) -> str:
    """Somebody's words, on one line, with nothing in them that Markdown or a chat would act on."""
    plain = re.sub(r"[\x00-\x1f\x7f]", "", " ".join(text.split()))
    return _PING.sub("@\u200b", _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", plain)))


def _facts(facts: Iterable[Fact]) -> str:
    return " · ".join(f"**{_text(fact.caption)}** {_text(fact.value)}" for fact in facts if fact.value)


def _stats(stats: Stats) -> str:
    return _facts(Fact(stat.title(), str(stats[stat])) for stat in STATS)


def stat_block(brief: StatBlock, today: Sequence[Fact]) -> str:
    """Always short enough for one message."""
    for items, letters in _CUTS:
        facts = [fact._replace(value=fact.value[:letters]) for fact in today]
        text = _stat_block(brief.cut(items, letters), facts)
        if len(text.encode("utf-16-le")) // 2 < CHAT_LIMIT:  # a chat counts an emoji as two
            break
    return text


def _stat_block(brief: StatBlock, today: Sequence[Fact]) -> str:
    return "\n".join([*_brief(brief, today), "", f"*{CREDIT}*", ""])


def _brief(brief: StatBlock, today: Sequence[Fact]) -> list[str]:
    lines = [f"**{_text(brief.name)}** · {' · '.join(map(_text, (brief.rank, *brief.about)))}"]
    lines += [f"- {line}" for line in (_stats(brief.stats), _facts(today), _facts(brief.figures)) if line]
    for heading, items in brief.lists.items():
        lines.append(f"- **{heading}** {' · '.join(map(_text, items))}")
    return lines


def _entry(wording: EntryText, indent: str = "") -> Iterator[str]:
    facts = joined(", ", wording.stat.title() if wording.stat else "", _text(wording.facts))
    yield joined(" ", f"{indent}- **{_text(wording.title)}**", f"({facts})" if facts else "", _text(wording.text))
    yield from (f"{indent}  - *{aside.label}:* {_text(aside.text)}" for aside in wording.asides)


def _paragraphs(text: str) -> str:
    return "\n\n".join(filter(None, map(_text, text.splitlines())))


def full_sheet(profile: SheetContent) -> str:
    """All that the full sheet says, with today's trackers."""
    figures = (tracker_facts(profile.trackers), profile.figures, profile.tallies, profile.details)
    sections: dict[str, list[str]] = {
        "Attacks": [
            f"- **{_text(each.name)}** {_text(joined('; ', each.roll, each.damage, each.remarks))}"
            for each in profile.attacks
        ],
        "Knack when…": [f"- **{k.stat.title()}** {_text(k.when)} ({_text(k.giver)})" for k in profile.knacks],
        "Abilities": [f"- **{_text(each.name)}** ({each.price}) {_text(each.does)}" for each in profile.abilities],
    }
    for heading, entries in profile.texts.items():
        sections[heading] = [line for entry in entries for line in _entry(entry)]
    sections["Trademark Items"] = trademarks = []
    for item in profile.trademarks:
        trademarks += [*_entry(item.wording), *(line for each in item.qualities for line in _entry(each, "  "))]
    sections["Gear"] = [line for item in profile.gear for line in _entry(item.wording._replace(title=item.counted))]
    story = _paragraphs(profile.story)
    sections["Story"] = [story] if story else []
    blocks = [f"# {_text(profile.name)}", joined(" · ", profile.rank, _text(profile.concept))]
    blocks.append("\n".join(f"- {line}" for line in (_stats(profile.stats or Stats()), *map(_facts, figures)) if line))
    blocks += ["\n".join([f"## {heading}", "", *lines]) for heading, lines in sections.items() if lines]
    return "\n\n".join([*blocks, f"*{CREDIT}*"]) + "\n"


def _chapter(chapter: Chapter) -> str:
    entries = list(chapter.entries)
    captions, rows = chapter.grid or ((), ())
    for wording, cells in rows:
        facts = (f"{caption}: {cell}" for caption, cell in zip(captions, cells, strict=True))
        entries.append(wording._replace(facts=joined(", ", *facts, wording.facts)))
    listed = "\n".join(line for wording in entries for line in _entry(wording))
    beasts = (joined("\n\n", "\n".join(_brief(brief, ())), _paragraphs(fights)) for brief, fights in chapter.beasts)
    return joined("\n\n", f"## {_text(chapter.title)}", _paragraphs(chapter.prose), listed, *beasts)


def handbook(book: Handbook) -> str:
    head = (f"# {_text(book.title)}", book.reader, _paragraphs(book.about), book.marks)
    return joined("\n\n", *head, *map(_chapter, book.chapters), f"*{CREDIT}*") + "\n"
