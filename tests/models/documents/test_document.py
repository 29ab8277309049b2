import gc
import tracemalloc
import weakref

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from davegui.models.documents.character_sources import group_at_seats, member_source
from davegui.models.documents.document import Document
from davegui.rules.building import advancement
from davegui.rules.character.journal import Chapter, Journal, JournalLine
from davegui.rules.character.traits import traits
from davegui.rules.directing import roster
from davegui.rules.play import trackers
from tests.builders import DAY, DEFAULT, star, table_of


def named(name):
    return lambda character: replace(character, name=name)


def test_typing_merges_but_not_across_a_save_and_not_into_nothing(qapp):
    doc = Document(star())
    for name in ("A", "Ab"):
        doc.apply("Name", named(name), "name")
    doc.stack.setClean()
    for name in ("Abc", "Ab"):
        doc.apply("Name", named(name), "name")
    assert (doc.stack.count(), doc.unsaved) == (1, False)


def test_a_refusal_changes_nothing_and_says_why(qtbot):
    doc = Document(star())
    with qtbot.waitSignal(doc.message) as refused:
        assert not doc.apply("Spend", lambda character: trackers.pay(character, 9))
    assert (refused.args, doc.stack.count()) == (["Needs 9 Spark; you have 5"], 0)


def test_members_edits_never_merge_with_each_others(qapp):
    doc = Document(table_of(star(), star()))
    for seat in (1, 2):
        member_source(doc, seat).apply("Name", named("Same"), "name")
    assert doc.stack.count() == 2


def test_a_removed_member_takes_no_more_edits(qapp):
    doc = Document(table_of(star()))
    part = member_source(doc, 1)
    before = part.value
    doc.apply("Remove", lambda table: roster.remove(table, {1}))
    assert (part.exists, part.value, part.apply("Name", named("Ghost"))) == (False, before, False)


def test_a_group_leaves_out_a_selected_seat_that_is_now_empty(qapp):
    doc = Document(table_of(star()))
    assert [who.value.seat for who in group_at_seats(doc, lambda: [1, 2]).members()] == [1]


@given(st.lists(st.sampled_from([*DEFAULT.boons, *DEFAULT.edges, "vigor", "presence", "energy"]), max_size=15))
def test_undo_restores_the_exact_character_and_the_ledger_balances(qapp, choices):
    doc, history = Document(star(xp=120)), []
    for choice in choices:
        character = doc.value
        if isinstance(choice, str):
            offer = (
                advancement.energy_offer(character) if choice == "energy" else advancement.stat_offer(character, choice)
            )
        else:
            offer = advancement.entry_offer(character, choice)
        if doc.apply("Buy", lambda character, offer=offer: advancement.buy(character, offer, DAY)):
            history.append(character)
            assert (
                traits(doc.value).xp_left
                == traits(character).xp_left - offer.xp
                == advancement.ledger(doc.value)[-1].balance
            )
    for before in reversed(history):
        doc.stack.undo()
        assert doc.value == before
    assert not doc.unsaved


def test_the_garbage_collector_can_take_a_document_with_its_history(qapp):
    doc = Document(star())
    doc.apply("Name", named("Gone"))
    watcher, doc = weakref.ref(doc), None
    gc.collect()
    assert watcher() is None


def test_undo_does_not_copy_the_journal_at_each_step():
    lines = (JournalLine(text="Earlier"),) * 10_000
    doc = Document(star(journal=Journal((Chapter(1, running=True, lines=lines),))))
    tracemalloc.start()
    for step in range(200):
        doc.apply("Set Energy", lambda character, step=step: trackers.set_energy(character, step % 50))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 2_000_000  # A copy of the chapter at each step would take 16 MB.
    last = doc.value
    doc.stack.setIndex(0)
    assert doc.value.journal.chapters[0].lines == lines
    doc.stack.setIndex(200)
    assert (doc.value, len(last.journal.chapters[0].lines)) == (last, 10_200)
