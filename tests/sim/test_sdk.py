"""Projects outside the tree find the C library with CMake, and test against the RTL."""

import os
import runpy
import shutil
import sys
import types
from pathlib import Path

import pytest
from full_run import FULL
from sdk_support import build, cmake, configure, follow_the_manual, write_manual_project
from sim_support import HERE, ROOT, assert_unity_passed, finish, mbedtls4

from eccop_sim import SimError
from eccop_sim.boards import SERVER
from eccop_sim.commands import run
from eccop_sim.firmware import application_parts
from eccop_sim.libraries import LIBTOMCRYPT, MBEDTLS, UNITY
from eccop_sim.sdk import CMAKE_FOLDER
from eccop_sim.toolchain import tool_prefix
from eccop_sim.tree import PORT

pytestmark = pytest.mark.slow

# Words in the names of the Unity tests that lean on Mbed TLS. ECCOP_FULL=1 runs the others too.
SYMMETRIC = ["known_answers", "hedged_signatures", "ecies", "a_handshake", "test_der", "the_stack"]
HEAD = (
    "cmake_minimum_required(VERSION 3.20)\nproject(mine C)\nfind_package(eccop CONFIG REQUIRED)\n"
)


@pytest.fixture(scope="module", autouse=True)
def _tools(need):
    need(cmake)


def test_the_manual_leads_to_a_passing_ctest(tmp_path):
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    follow_the_manual(tmp_path / "my project", os.environ | {"PATH": path})


@pytest.fixture(scope="module")
def cpp_project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sdk")
    (folder / "my eccop").symlink_to(ROOT)
    project = shutil.copytree(HERE / "sdk_project", folder / "my project")
    configure(project, sdk=folder / "my eccop" / CMAKE_FOLDER.relative_to(ROOT))
    return project


def test_cpp_threads_share_cores_and_a_second_build_links_nothing(cpp_project):
    assert "Linking" in build(cpp_project)
    assert finish([cpp_project / "build" / "cores"])[0] == 0
    assert "Linking" not in build(cpp_project)


@pytest.fixture
def described(cpp_project):
    """The files that CMake compiles."""
    lists = (cpp_project / "build").glob("*.sources")
    return {Path(name).resolve() for path in lists for name in path.read_text().split(";")}


def test_the_simulated_boards_compile_the_files_that_cmake_does(described):
    _application, *parts = application_parts("server", SERVER)
    assert {(MBEDTLS.folder() / s).resolve() for part in parts for s in part.sources} == described


def test_vitis_compiles_those_files_and_its_board(described, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "vitis", types.ModuleType("vitis"))
    script = runpy.run_path(ROOT / "vivado" / "firmware.py")
    stubs = script["write_stubs"](tmp_path / "stubs", MBEDTLS.folder(), bytes(range(32)))
    texts = [(tmp_path / "stubs" / name).read_text() for name in stubs]
    compiled = {Path(text.split('"')[-2]).resolve() for text in texts}
    assert described <= compiled
    assert all(path.is_relative_to(PORT) for path in compiled - described)


def test_the_firmwares_tests_pass_on_a_projects_own_mbed_tls_4(need, tmp_path):
    need(mbedtls4)
    (tmp_path / "CMakeLists.txt").write_text(f"""{HEAD}
        find_package(MbedTLS 4 CONFIG REQUIRED)
        file(GLOB suite "{ROOT}/tests/firmware/*.c")
        add_executable(suite "{HERE}/unity_on_sim.c" ${{suite}} "{UNITY.folder()}/src/unity.c")
        target_include_directories(suite PRIVATE "{ROOT}/firmware" "{UNITY.folder()}/src")
        target_link_libraries(suite PRIVATE eccop::sim -Wl,--wrap=UnityDefaultTestRun)""")
    configure(tmp_path, f"-DCMAKE_PREFIX_PATH={mbedtls4()}")
    build(tmp_path)
    suite = tmp_path / "build" / "suite"
    assert "psa_hash_setup" in run(["nm", suite])
    status, output = finish([suite, *(["test"] if FULL else SYMMETRIC)])
    assert_unity_passed(status, output)
    assert [word for word in SYMMETRIC if word not in output] == []


def without_python(tmp_path):
    """Options with which any use of the simulator's tools fails."""
    folders = [f"-D{library.variable}={library.folder()}" for library in (MBEDTLS, LIBTOMCRYPT)]
    return [*folders, f"-DECCOP_PYTHON={tmp_path}/missing"]


def test_only_a_project_that_links_the_simulator_builds_it(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(HEAD)
    configure(tmp_path, *without_python(tmp_path))
    assert "Built target" not in build(tmp_path)
    with pytest.raises(SimError) as failure:
        run([cmake(), "--build", "build", "--target", "eccop_sim_update"], tmp_path)
    assert f"{tmp_path}/missing" in failure.value.__notes__[0]


def test_a_target_of_any_name_brings_the_projects_mbed_tls_and_its_configuration(tmp_path):
    (tmp_path / "own.h").write_text("#error the configuration of the project\n")
    (tmp_path / "CMakeLists.txt").write_text(f"""{HEAD}
        add_library(vendor INTERFACE)
        target_include_directories(vendor INTERFACE . "{MBEDTLS.folder()}/include")
        target_compile_definitions(vendor INTERFACE "MBEDTLS_CONFIG_FILE=<own.h>")
        add_custom_target(firmware ALL DEPENDS eccop::eccop)""")
    configure(tmp_path, "-DECCOP_MBEDTLS_TARGET=vendor")
    with pytest.raises(SimError, match="the configuration of the project"):
        build(tmp_path)


@pytest.mark.microblaze
def test_the_library_cross_compiles_without_the_simulator(tmp_path):
    project = write_manual_project(tmp_path / "project")
    with (project / "CMakeLists.txt").open("a") as file:
        file.write("add_custom_target(firmware ALL DEPENDS eccop::eccop)\n")
    toolchain = ["-DCMAKE_SYSTEM_NAME=Generic", f"-DCMAKE_C_COMPILER={tool_prefix()}gcc"]
    toolchain += ["-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"]
    configure(project, *toolchain, *without_python(tmp_path))
    build(project)
    listing = run([f"{tool_prefix()}objdump", "-t", project / "build" / "libeccop_library.a"])
    assert "elf32-microblaze" in listing
    assert ".text.eccop_sign" in listing
    assert ".text.sha3_shake_done" in listing


@pytest.mark.parametrize(
    ("option", "error"),
    [
        ("-DECCOP_MBEDTLS_TARGET=absent", "names absent, which is not a target"),
        ("-DECCOP_MBEDTLS_DIR=absent", "does not hold the sources of Mbed TLS 3.6"),
    ],
)
def test_a_wrong_mbed_tls_stops_the_configuration(tmp_path, option, error):
    (tmp_path / "CMakeLists.txt").write_text(HEAD)
    with pytest.raises(SimError) as failure:
        configure(tmp_path, option)
    assert error in " ".join(failure.value.__notes__[0].split())
