"""Writes a character or a handbook as Markdown. It uses lists, because most chats do not display tables."""

import re
from collections.abc import Iterable, Iterator, Sequence

from davegui.rules.basics.stats import STATS, Stats
from davegui.rules.basics.words import joined
from davegui.sheet.content.character import Fact, SheetContent
from davegui.sheet.content.entries import CREDIT, EntryText
from davegui.sheet.content.handbook import Chapter, Handbook
from davegui.sheet.content.stat_block import StatBlock, tracker_facts

CHAT_LIMIT = 2000  # the longest message that Discord takes
# The limits to try in turn until a stat block fits in a message: (items in a list, letters in an item).
_CUTS = ((60, 400), (12, 120), (6, 50), (3, 24))
_MARKUP = re.compile(r"[\\`*_~|<>\[\]#&$^={}@]|:(?=\S)|^[-+]|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])")  # matches text that would begin a numbered list
_PING = re.compile(r"@(?=everyone|here)")  # a chat acts on these even when they are escaped


def _escaped(text: str) -> str:
    """Return a user's text on one line, with everything escaped that Markdown or a chat would act on."""
    plain = re.sub(r"[\x00-\x1f\x7f]", "", " ".join(text.split()))
    return _PING.sub("@\u200b", _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", plain)))


def _facts(facts: Iterable[Fact]) -> str:
    return " · ".join(f"**{_escaped(fact.caption)}** {_escaped(fact.value)}" for fact in facts if fact.value)


def _stats(stats: Stats) -> str:
    return _facts(Fact(stat.title(), str(stats[stat])) for stat in STATS)


def stat_block(summary: StatBlock, trackers: Sequence[Fact]) -> str:
    """Return a stat block, shortened as far as it takes to fit in one chat message."""
    for items, letters in _CUTS:
        facts = [fact._replace(value=fact.value[:letters]) for fact in trackers]
        text = _stat_block(summary.cut(items, letters), facts)
        if len(text.encode("utf-16-le")) // 2 < CHAT_LIMIT:  # a chat counts an emoji as two
            break
    return text


def _stat_block(summary: StatBlock, trackers: Sequence[Fact]) -> str:
    return "\n".join([*_stat_block_lines(summary, trackers), "", f"*{CREDIT}*", ""])


def _stat_block_lines(summary: StatBlock, trackers: Sequence[Fact]) -> list[str]:
    lines = [f"**{_escaped(summary.name)}** · {' · '.join(map(_escaped, (summary.rank, *summary.about)))}"]
    lines += [f"- {line}" for line in (_stats(summary.stats), _facts(trackers), _facts(summary.figures)) if line]
    for heading, items in summary.lists.items():
        lines.append(f"- **{heading}** {' · '.join(map(_escaped, items))}")
    return lines


def _entry(wording: EntryText, indent: str = "") -> Iterator[str]:
    facts = joined(", ", wording.stat.title() if wording.stat else "", _escaped(wording.facts))
    yield joined(" ", f"{indent}- **{_escaped(wording.title)}**", f"({facts})" if facts else "", _escaped(wording.text))
    yield from (f"{indent}  - *{aside.label}:* {_escaped(aside.text)}" for aside in wording.asides)


def _paragraphs(text: str) -> str:
    return "\n\n".join(filter(None, map(_escaped, text.splitlines())))


def full_sheet(content: SheetContent) -> str:
    """Return everything that the full sheet says, with the current trackers."""
    figures = (tracker_facts(content.trackers), content.figures, content.tallies, content.details)
    sections: dict[str, list[str]] = {
        "Attacks": [f"- **{_escaped(each.name)}** {_escaped(each.line)}" for each in content.attacks],
        "Knack when…": [f"- **{k.stat.title()}** {_escaped(k.when)} ({_escaped(k.giver)})" for k in content.knacks],
        "Abilities": [
            f"- **{_escaped(each.name)}** ({each.price}) {_escaped(each.text)}" for each in content.abilities
        ],
    }
    for heading, entries in content.texts.items():
        sections[heading] = [line for entry in entries for line in _entry(entry)]
    sections["Trademark Items"] = trademarks = []
    for item in content.trademarks:
        trademarks += [*_entry(item.wording), *(line for each in item.qualities for line in _entry(each, "  "))]
    sections["Gear"] = [line for item in content.gear for line in _entry(item.wording._replace(title=item.counted))]
    sections["Conditions"] = [
        f"- **{_escaped(each.label)}** {_escaped(each.text)}" for each in content.conditions_to_define
    ]
    story = _paragraphs(content.story)
    sections["Story"] = [story] if story else []
    blocks = [f"# {_escaped(content.name)}", joined(" · ", content.rank, _escaped(content.concept))]
    blocks.append("\n".join(f"- {line}" for line in (_stats(content.stats or Stats()), *map(_facts, figures)) if line))
    blocks += ["\n".join([f"## {heading}", "", *lines]) for heading, lines in sections.items() if lines]
    return "\n\n".join([*blocks, f"*{CREDIT}*"]) + "\n"


def _chapter(chapter: Chapter) -> str:
    entries = list(chapter.entries)
    captions, rows = chapter.grid or ((), ())
    for wording, cells in rows:
        facts = (f"{caption}: {cell}" for caption, cell in zip(captions, cells, strict=True))
        entries.append(wording._replace(facts=joined(", ", *facts, wording.facts)))
    listed = "\n".join(line for wording in entries for line in _entry(wording))
    creatures = (
        joined("\n\n", "\n".join(_stat_block_lines(summary, ())), _paragraphs(tactics))
        for summary, tactics in chapter.creatures
    )
    return joined("\n\n", f"## {_escaped(chapter.title)}", _paragraphs(chapter.prose), listed, *creatures)


def handbook(book: Handbook) -> str:
    head = (f"# {_escaped(book.title)}", book.subtitle, _paragraphs(book.about), book.footnote)
    return joined("\n\n", *head, *map(_chapter, book.chapters), f"*{CREDIT}*") + "\n"
