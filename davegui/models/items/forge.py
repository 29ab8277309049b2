"""The forge's two lists: the Qualities to choose from, and the sockets of one item."""

from davegui.models.items.rows import Cell
from davegui.rules.basics.entries import Quality
from davegui.rules.basics.words import count
from davegui.rules.building import forge
from davegui.rules.character import qualities
from davegui.rules.character.character import Character


def quality_cell(c: Character, item: int, quality: Quality) -> Cell:
    reason = "" if item < 0 else forge.why_not_place(c, item, quality)
    tip = "\n".join(filter(None, (quality.title, quality.text, reason)))
    icon = "lock" if reason else "gem"
    return Cell(quality.title, reason or quality.text, tone="accent", icon=icon, dim=bool(reason), tip=tip)


def socket_cell(c: Character, item: int, socket: int) -> Cell:
    held = c.gear[item].qualities
    if socket >= len(held):
        return Cell(count(qualities.sockets(c) - socket, "empty socket"), icon="circle-dashed", tone="muted", dim=True)
    quality = held[socket]
    if flag := qualities.flags(c).get((item, socket)):
        return Cell(quality.title, flag, "Flagged", "bad", "triangle-alert")
    asks = quality.question and not quality.choice.strip()
    return Cell(quality.title, quality.text, "Choose…" if asks else "", "accent", "gem")
