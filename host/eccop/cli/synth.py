"""`synth`: the area and estimated clock of a build."""

import argparse
import json
from dataclasses import asdict

from ..files import write_output
from ..synth import synthesise
from .options import add_build, add_json
from .outputs import add_force, check_output


def synth_options(parser: argparse.ArgumentParser) -> None:
    add_build(parser)
    parser.add_argument("--netlist", metavar="FILE.json", help="write the flat Yosys netlist")
    add_force(parser)
    add_json(parser)


def synth_command(args: argparse.Namespace) -> None:
    if args.netlist:
        check_output(args.netlist, force=args.force)
    synthesis = synthesise("eccop", args.build.parameters)
    estimate = synthesis.estimate
    if args.netlist:
        write_output(args.netlist, synthesis.netlist.read_bytes())
    if args.json:
        print(json.dumps({"build": args.build.name, **asdict(estimate)}))
        return
    print(f"{args.build.name} on a Kintex-7 -2, estimated from Yosys's netlist before placement")
    print(f"clock    {estimate.mhz} MHz")
    print(f"DSP48E1  {estimate.dsp}")
    print(f"LUT      {estimate.lut}")
    print(f"FF       {estimate.ff}")
    print(f"RAMB36   {estimate.bram36:g}")
    print(f"path     {estimate.path}")
