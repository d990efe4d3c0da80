"""The Vitis script against a mock of Vitis, and the board file in both of AMD's flows."""

import ast
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from eccop_sim import SimError
from eccop_sim.commands import run, run_all
from eccop_sim.libraries import FREERTOS, MBEDTLS
from eccop_sim.microblaze import FOLDER, freertos_includes, memory_map
from eccop_sim.toolchain import tool_prefix
from eccop_sim.tools import c_compiler
from eccop_sim.tree import PORT, ROOT


@pytest.fixture
def vitis(tree, monkeypatch):
    """Its application "builds" an empty ELF, and `updatemem` saves its arguments as the result."""
    output = tree / "build" / "kc705"
    output.mkdir(parents=True)
    (output / "hardware.xsa").touch()
    (tree / "updatemem").write_text(
        '#!/bin/sh\nfor last; do :; done; printf "%s\\n" "$@" > "$last"'
    )
    (tree / "updatemem").chmod(0o755)

    def build():
        (output / "vitis" / "server" / "build").mkdir(parents=True)
        (output / "vitis" / "server" / "build" / "server.elf").touch()

    module = Mock()
    module.app = module.create_client().create_app_component()
    module.app.build.side_effect = build
    module.main = lambda: runpy.run_path(tree / "vivado" / "firmware.py", run_name="__main__")
    monkeypatch.setitem(sys.modules, "vitis", module)
    monkeypatch.setenv("ECCOP_MBEDTLS_DIR", str(MBEDTLS.folder()))
    monkeypatch.setenv("PATH", str(tree), prepend=os.pathsep)
    return module


def test_the_script_is_written_for_an_old_python():
    ast.parse((ROOT / "vivado" / "firmware.py").read_text(), feature_version=(3, 8))


def test_the_image_is_merged_into_what_vivado_wrote(tree, vitis):
    vitis.main()
    words = (tree / "build" / "kc705" / "eccop.bit").read_text().splitlines()[1:]
    options = dict(zip(words[::2], words[1::2], strict=True))
    scripts = "".join(path.read_text() for path in tree.glob("vivado/*.tcl"))
    assert Path(options["-data"]).exists()
    assert all(Path(options[flag]).name in scripts for flag in ("-meminfo", "-bit", "-out"))
    design, processor = options["-proc"].split("_i/")
    assert f"create_bd_design {design}\n" in scripts
    assert f"add_ip microblaze {processor} " in scripts


def test_a_failed_build_leaves_no_bitstream(tree, vitis):
    vitis.main()
    vitis.app.build.side_effect = None
    with pytest.raises(SystemExit, match="the firmware did not build"):
        vitis.main()
    assert not (tree / "build" / "kc705" / "eccop.bit").exists()


@pytest.mark.slow
@pytest.mark.microblaze
def test_the_imported_files_compile_and_need_only_freertos_and_libc(vitis, tmp_path):
    vitis.main()
    imported = vitis.app.import_files.call_args.kwargs
    config = {
        call.kwargs["key"]: call.kwargs["values"] for call in vitis.app.set_app_config.mock_calls
    }
    kernel = [FREERTOS.folder() / name for name in ("include", "portable/GCC/MicroBlazeV9")]
    includes = [*config["USER_INCLUDE_DIRECTORIES"], *kernel, *freertos_includes()]
    compiler = [f"{tool_prefix()}gcc", "-DSDT", *(f"-I{folder}" for folder in includes), "-c"]
    run_all([[*compiler, Path(imported["from_loc"], name)] for name in imported["files"]], tmp_path)

    run([f"{tool_prefix()}ld", "-r", *tmp_path.glob("*.o"), "-o", "all"], tmp_path)
    listing = run([f"{tool_prefix()}nm", "--undefined-only", "-j", "all"], tmp_path).split()
    from_vitis = (
        "xTask",
        "vTask",
        "xQueue",
        "xPort",
        "vPort",
        "ulTask",
        "uxCritical",
        "microblaze_",
    )
    assert [name for name in listing if not name.startswith((*from_vitis, "_", "mem", "str"))] == []


def board_file_prints(folder, parameters, *flags):
    """The interrupt ids that the board file gives a stand-in for AMD's FreeRTOS port."""
    (folder / "xparameters.h").write_text(parameters)
    (folder / "FreeRTOS.h").write_text("""
        #include <stdint.h>
        #include <stdio.h>
        static void xPortInstallInterruptHandler(uint32_t id, void (*handler)(void *), void *data) {
            printf("%x ", (unsigned)id + (handler != data));
        }
        static void vPortEnableInterrupt(uint32_t id) { printf("%x ", (unsigned)id); }""")
    shutil.copy(FOLDER / "freertos" / "port.h", folder)
    main = "int main(void) { attach_core_interrupt(0); attach_uart_interrupt(0); }"
    (folder / "main.c").write_text(f'#include "port.h"\n{main}\n')
    sources = [FOLDER / "freertos" / "amd.c", "main.c"]
    run(
        [*c_compiler(), "-Wall", "-Wextra", "-Werror", *flags, "-I.", f"-I{PORT}", *sources], folder
    )
    return subprocess.check_output([folder / "a.out"], text=True).split()


@pytest.mark.parametrize(
    ("flags", "core", "uart"), [([], "2", "3"), (["-DSDT"], "4002", "1003")], ids=["older", "sdt"]
)
def test_the_board_file_gives_each_flow_its_interrupt_ids(tmp_path, flags, core, uart):
    parameters = f"#define XPAR_ECCOP_0_BASEADDR {memory_map()['CORE_BASE']}\n"
    assert board_file_prints(tmp_path, parameters, *flags) == [core, core, uart, uart]


def test_the_board_file_refuses_hardware_at_another_address(tmp_path):
    with pytest.raises(SimError, match="the coprocessor has moved"):
        board_file_prints(tmp_path, "#define XPAR_ECCOP_0_BASEADDR 0x44A20000\n")
