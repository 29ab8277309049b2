"""`davegui merge`: brings a returned copy or a sheet into a character, or a player's file into a Table."""

import argparse
from random import Random
from typing import Any

from davegui.rules.basics.ids import new_id
from davegui.rules.basics.values import Refused
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.exchange import at_home, at_table
from davegui.rules.exchange.filled_sheet import FilledSheet, Received, character_in, review_sheet
from davegui.rules.exchange.merge_review import Review
from davegui.storage.fillable_pdf import load_received
from davegui.storage.formats import encode, with_save_time
from davegui.storage.safe_write import create
from davegui.storage.saved_versions import write_versioned


def _review_for_character(file: Character, received: Received) -> Review[Character]:
    sent = character_in(received)
    if sent.identity != file.identity:
        raise Refused(f"{sent.title} and {file.title} are not the same character, because their ids differ")
    if isinstance(received, FilledSheet):
        return review_sheet(at_home.as_own_file(file), received)
    return at_home.review_copy(at_home.as_own_file(file), received)


def _review_for_table(table: Table, received: Received, args: argparse.Namespace) -> Review[Table]:
    sent = character_in(received)
    member = at_table.member_for(table, sent)
    if member and at_table.has_other_name(table, member, sent) and not (args.renamed or args.new_member):
        raise Refused(
            f"{sent.title}'s file has the id of the member {member.title}; "
            "pass --renamed if they are the same character, or --new-member if they are not"
        )
    if member is None or args.new_member:
        joined = at_table.add_newcomer(table, received, new_id(Random()))
        return Review(sent.title, f"{joined.cast[-1].title} joins the Table.", [], lambda _: joined)
    return at_table.review_received(table, member, received)


def run(args: argparse.Namespace) -> int:
    value, received = load_received(args.file), load_received(args.other)
    if not isinstance(value, Character | Table):
        raise Refused(f"{args.file} is neither a character's file nor a Table's, so nothing can be merged into it")
    if not isinstance(received, Received):
        raise Refused(f"{args.other} is neither a character nor a fillable sheet")
    review: Review[Any]
    if isinstance(value, Table):
        review = _review_for_table(value, received, args)
    else:
        review = _review_for_character(value, received)
    merged = review.result({})
    data = encode(value if merged == value else with_save_time(merged))
    if args.output.exists() and args.output.samefile(args.file):
        write_versioned(args.output.resolve(), data, merged.identity)
    else:
        create(args.output, data)
    _print_review(review, was_used=merged is not value)
    return 0


def _print_review(review: Review[Any], was_used: bool) -> None:
    for line in review.shown_lines:
        print(f"{'Taken' if was_used and not line.doubt else 'Not taken'}: {line.change.text}")
        if line.doubt:
            print(f"  {line.doubt}")
    if review.notice:
        print(review.notice)
    elif not review.shown_lines:
        print(f"There is nothing new for {review.title}.")
