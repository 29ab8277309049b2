"""`davegui random` writes a finished, legal character."""

import argparse
import os
from pathlib import Path
from random import Random

from davegui.cli.input_files import print_error
from davegui.rules.basics.values import Refused
from davegui.rules.building.random_characters import random_character
from davegui.storage.formats import encode
from davegui.storage.installed_settings import InstalledSettings, load_setting
from davegui.storage.safe_write import create


def run(args: argparse.Namespace) -> int:
    installed = InstalledSettings()
    setting = installed.get(args.setting)
    for error in installed.broken:
        print_error(error)
    if setting is None and not os.path.lexists(args.setting):
        raise Refused(f"no Setting is called {args.setting}; there are: {', '.join(installed.names())}")
    character = random_character(setting or load_setting(Path(args.setting)), args.rank, Random(args.seed))
    create(args.output, encode(character))
    print(f"{args.output}: {character.title}, {character.concept}")
    return 0
