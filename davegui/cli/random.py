"""`davegui random`: a finished, legal character."""

import argparse
import os
from pathlib import Path
from random import Random

from davegui.cli.reading import complain
from davegui.rules.basics.values import Refused
from davegui.rules.building.generate import surprise
from davegui.storage.formats import encode
from davegui.storage.library import Library, load_setting
from davegui.storage.safe_write import create


def run(args: argparse.Namespace) -> int:

    library = Library()
    setting = library.get(args.setting)
    for error in library.broken:
        complain(error)
    if setting is None and not os.path.lexists(args.setting):
        raise Refused(f"no Setting is called {args.setting}; there are: {', '.join(library.names())}")
    character = surprise(setting or load_setting(Path(args.setting)), args.rank, Random(args.seed))
    create(args.output, encode(character))
    print(f"{args.output}: {character.title}, {character.concept}")
    return 0
