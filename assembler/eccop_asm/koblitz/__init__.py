"""Assembles the K-163 processors' microcode, in the language of rtl/koblitz/microcode/main.s."""

from .compiler import Microcode, assemble
from .source import MicrocodeError

__all__ = ["Microcode", "MicrocodeError", "assemble"]
