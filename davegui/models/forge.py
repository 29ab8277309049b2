"""The forge's two lists: the Qualities to choose from, and the sockets of one item."""

from davegui.models.rows import Cell
from davegui.rules import forge
from davegui.rules.character import Character
from davegui.rules.entries import Quality
from davegui.rules.words import count


def quality_cell(c: Character, item: int, quality: Quality) -> Cell:
    reason = "" if item < 0 else forge.why_not_place(c, item, quality)
    tip = "\n".join(filter(None, (quality.title, quality.text, reason)))
    icon = "lock" if reason else "gem"
    return Cell(quality.title, reason or quality.text, tone="accent", icon=icon, dim=bool(reason), tip=tip)


def socket_cell(c: Character, item: int, socket: int) -> Cell:
    qualities = c.gear[item].qualities
    if socket >= len(qualities):
        return Cell(count(forge.sockets(c) - socket, "empty socket"), icon="circle-dashed", tone="muted", dim=True)
    quality = qualities[socket]
    if flag := forge.flags(c).get((item, socket)):
        return Cell(quality.title, flag, "Flagged", "bad", "triangle-alert")
    asks = quality.question and not quality.choice.strip()
    return Cell(quality.title, quality.text, "Choose…" if asks else "", "accent", "gem")
