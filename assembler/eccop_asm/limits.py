"""What the assembler refuses, so that no input makes it hang. docs/assembly.md lists these."""

FILE_BYTES = 1 << 20
NESTING = 64  # blocks, macro calls and includes together
EXPANDED_TOKENS = 500_000  # in all the statements that macros, `for` and includes produce
EXPRESSION_TERMS = 200  # names, numbers and operators, after macro arguments are put in
NUMBER_BITS = 2048
CHECKED_WORDS = 2_000_000  # executed by one routine under `check`
