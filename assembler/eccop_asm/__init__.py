"""The assembler, disassembler, model and checker for eccop's programs. See docs/assembly.md."""

from .disassembler import disassemble, disassemble_word
from .errors import AsmError
from .language.assembler import assemble, assemble_file
from .program import Program, Routine

__all__ = [
    "AsmError",
    "Program",
    "Routine",
    "assemble",
    "assemble_file",
    "disassemble",
    "disassemble_word",
]
