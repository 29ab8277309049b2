"""However files travel between a player and two Tables, all three end with what a simple model adds up."""

from itertools import count
from random import Random

from hypothesis import given, settings
from msgspec.structs import replace

from davegui.models.documents.document import Document
from davegui.rules.basics.entries import Gear
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.build import Award, with_build
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import edit_members
from davegui.rules.exchange import at_home, at_table
from davegui.rules.exchange.filled_sheet import FilledSheet, review_sheet
from davegui.rules.play.privacy import for_paper
from tests.builders import seeds, star, table_of
from tests.rules.exchange.campaign import of_companion, posted, saved_now

EXCHANGES = 50


def with_xp(character, xp):
    return with_build(character, awards=(*character.build.awards, Award(xp)))


# Each gift has a number that no other gift has, so that none looks like a duplicate.
GIFTS = {
    "money": lambda number: lambda character: equipment.earn(character, number),
    "xp": lambda number: lambda character: with_xp(character, number),
    "pet's xp": lambda number: of_companion(lambda pet: with_xp(pet, number)),
    "gear": lambda number: lambda character: equipment.add_item(character, Gear(f"Gem {number}", price=number)),
}


def totals(character):
    return {
        "money": figures.money(character) - 1000,
        "xp": traits(character).xp_earned,
        "pet's xp": traits(character.companions[0]).xp_earned,
        "gear": sum(item.price for item in character.build.gear),
    }


def number_in(change):
    return next(getattr(change.after, name) for name in ("amount", "xp", "price") if hasattr(change.after, name))


class World:
    """A player, two Tables and the files that are on their way. `model` has the kind of each gift that counts."""

    def __init__(self, rng):
        self.rng = rng
        self.numbers = count(11)
        self.model = {}
        self.file = posted(star(id="mara", companions=(star(id="pet", name="Soot", rank="co-star"),)))
        empty = (replace(table_of(), id=name, name=name) for name in ("Friday", "Sunday"))
        self.tables = [Document(at_table.add_newcomer(table, saved_now(self.file), "")) for table in empty]
        self.undoable = {}  # the last gift of each Table, until a file arrives there
        self.copies, self.files, self.sheets = [], [], []
        self.exchanges = 0

    def gift(self):
        number, kind = next(self.numbers), self.rng.choice(list(GIFTS))
        self.model[number] = kind
        return number, GIFTS[kind](number)

    def player_edits(self, _):
        self.file = self.gift()[1](self.file)

    def director_edits(self, doc):
        self.undoable[doc], edit = self.gift()
        doc.apply("Give", lambda table: edit_members(table, [1], edit))

    def director_undoes(self, doc):
        if doc in self.undoable:
            self.model.pop(self.undoable.pop(doc), None)
            doc.stack.undo()

    def copy_leaves(self, doc):
        held, copy = at_table.return_copy(doc.value, doc.value.cast[0])
        doc.apply_permanently(lambda table: at_table.remember_sent(table, [held]))
        self.copies.append(posted(copy))

    def file_leaves(self, _):
        self.files.append(saved_now(self.file))

    def copy_arrives(self, _, copy=None):
        if self.copies:
            review = at_home.review_copy(self.file, copy or self.rng.choice(self.copies[-4:]))
            declined = [line for line in review.lines if line.change.kind == "add" and self.rng.random() < 0.2]
            for line in declined:
                self.model.pop(number_in(line.change), None)
            self.file = posted(review.result({line.key: False for line in declined}))
            self.exchanges += 1

    def file_arrives(self, doc, file=None):
        if self.files:
            sent = file or self.rng.choice(self.files[-4:])
            doc.apply("Merge", lambda table: at_table.review_received(table, table.cast[0], sent).result({}))
            self.undoable.pop(doc, None)
            self.exchanges += 1

    def sheet_is_printed(self, _):
        printed = posted(for_paper(self.file))
        self.sheets.append(FilledSheet(str(next(self.numbers)), printed, {"money": str(figures.money(printed))}, ""))

    def sheet_is_filled_in(self, _):
        if self.sheets:
            sheet, number = self.rng.choice(self.sheets), next(self.numbers)
            sheet.fields["money"] = str(int(sheet.fields["money"]) + number)
            self.model[number] = "money"
            for _ in range(self.rng.choice((1, 2))):
                self.file = review_sheet(self.file, sheet._replace(version=str(number))).result({})
            self.exchanges += 1


@settings(max_examples=12)
@given(seed=seeds)
def test_every_side_ends_equal_to_the_model(qapp, seed):
    rng = Random(seed)
    world = World(rng)
    steps = [world.player_edits, world.director_undoes, world.sheet_is_printed, world.sheet_is_filled_in]
    steps += 2 * [world.director_edits, world.copy_leaves, world.file_leaves, world.copy_arrives, world.file_arrives]
    while world.exchanges < EXCHANGES:
        rng.choice(steps)(rng.choice(world.tables))
    for doc in world.tables:
        world.copy_leaves(doc)
        world.copy_arrives(doc, world.copies[-1])
    for doc in world.tables:
        world.file_leaves(doc)
        world.file_arrives(doc, world.files[-1])
    expected = {kind: sum(number for number, each in world.model.items() if each == kind) for kind in GIFTS}
    assert totals(world.file) == expected
    assert [totals(posted(doc.value).cast[0]) for doc in world.tables] == [expected, expected]
