"""Builds the multiplier's own source with tiny digits and limbs, and tries all its operands."""

import re
import subprocess

from prover import HERE
from rtl_copy import copy_rtl

from eccop_sim.commands import run
from eccop_sim.model import model_compiler, runtime_objects
from eccop_sim.tools import verilate

# A digit must hold two carries, and a limb's product three bits more than a digit.
SIZES = {"DigitBits": 2, "LimbBits": 5}
TOP = "narrow_multiplier"


def try_all_products(folder, width, lanes, change=None):
    """The bench's one line: the number of products, or the first that is wrong."""
    sources = copy_rtl(folder, change)
    package = folder / "eccop_isa_pkg.sv"
    for name, size in SIZES.items():
        text, count = re.subn(rf"\b{name} = \d+;", f"{name} = {size};", package.read_text())
        assert count == 1
        package.write_text(text)

    options = ["--cc", "-O3", "-Wno-fatal", "--top-module", TOP, "--Mdir", "."]
    options += [f"-GWidth={width}", f"-GLanes={lanes}"]
    verilate([*options, *sources, HERE / f"{TOP}.sv"], folder)
    units = [*sorted(folder.glob("V*.cpp")), HERE / f"{TOP}.cpp"]
    (folder / "all.cpp").write_text("".join(f'#include "{unit}"\n' for unit in units))
    sizes = [f"-DWIDTH={width}", f"-DLANES={lanes}", f"-DDIGIT_BITS={SIZES['DigitBits']}"]
    run(
        [*model_compiler(), "-O1", "-I.", *sizes, "all.cpp", *runtime_objects(), "-pthread"], folder
    )
    return subprocess.run([folder / "a.out"], capture_output=True, text=True, check=False).stdout
