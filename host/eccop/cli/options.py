"""Options that several subcommands share."""

import argparse

from eccop_isa.builds import DEFAULT_BUILD, Build


def parse_build(name: str) -> Build:
    try:
        return Build.parse(name)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_build(
    parser: argparse.ArgumentParser,
    default: Build | None = DEFAULT_BUILD,
    usual: Build = DEFAULT_BUILD,
) -> None:
    parser.add_argument(
        "--build",
        type=parse_build,
        default=default,
        metavar="WIDTH-PROFILE",
        help=f"the coprocessor's build (default {usual.name})",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
