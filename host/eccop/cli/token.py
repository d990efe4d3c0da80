"""`token init` and `token module`."""

import argparse
import os
import sys

from eccop_sim.pkcs11 import module

from ..sealed import encode_pin
from ..token import encode_label, make_token, require_no_token, token_folder
from . import boards
from .passwords import add_new_pin, new_pin


def _init(args: argparse.Namespace) -> None:
    folder, label = token_folder(), encode_label(args.label)
    require_no_token(folder)
    pin = encode_pin(os.fsencode(args.pin) if args.pin is not None else new_pin(args) or b"")
    with boards.open_board(args) as board:
        make_token(board, folder, label, pin)


def _module(args: argparse.Namespace) -> None:
    sys.stdout.buffer.write(os.fsencode(module()) + b"\n")  # the same path in any locale


def token_options(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The token is the folder ECCOP_TOKEN, or else ~/.local/share/eccop/token."
    actions = parser.add_subparsers(metavar="ACTION", title="actions", required=True)

    init = actions.add_parser("init", help="make an empty token", allow_abbrev=False)
    init.add_argument("--label", required=True, help="the name that clients show")
    pin = init.add_mutually_exclusive_group()
    pin.add_argument("--pin", help="the PIN, which other users of this computer can see here")
    add_new_pin(pin)
    boards.add_board(init)
    boards.add_protection(init)
    init.set_defaults(action=_init, new_pin=("ask", ""))

    actions.add_parser("module", help="print the module's path").set_defaults(action=_module)


def token_command(args: argparse.Namespace) -> None:
    args.action(args)
