"""The simulated boards: the Verilated coprocessor alone, or with the firmware around it.

Each is built on first use and cached by the contents of its sources.
"""

from .boards import BOARDS, application_command, board_command
from .errors import MissingToolError, SimError
from .host import host_program
from .rtl import Refused, Rtl
from .tools import Verilator, verilator
from .tree import rtl_sources

__all__ = [
    "BOARDS",
    "MissingToolError",
    "Refused",
    "Rtl",
    "SimError",
    "Verilator",
    "application_command",
    "board_command",
    "host_program",
    "rtl_sources",
    "verilator",
]
