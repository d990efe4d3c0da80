"""The curve K-163 and the engine's jobs, from koblitz.toml."""

from ..description import load

_TOML = load("koblitz")

OID: str = _TOML["curve"]["oid"]
BITS: int = _TOML["curve"]["exponents"][0]
MODULUS: int = sum(1 << exponent for exponent in _TOML["curve"]["exponents"])
NORMAL_BASIS_TYPE: int = _TOML["curve"]["normal_basis_type"]
GX, GY, ORDER = (int(_TOML["curve"][name], 16) for name in ("gx", "gy", "n"))
TERMS: int = _TOML["job"]["terms"]
FORMS: dict[str, int] = _TOML["forms"]
OUTCOMES: dict[str, int] = _TOML["outcomes"]

NUMBER_BYTES = -(-BITS // 8)
NUMBER_WORDS = -(-BITS // 32)
# A header, the scalars, then x and y of each point. A result is a header and x.
JOB_WORDS = 1 + 3 * TERMS * NUMBER_WORDS
RESULT_WORDS = 1 + NUMBER_WORDS

# What the RTL and the firmware are given.
CONSTANTS = {
    "bits": BITS,
    "terms": TERMS,
    "number_words": NUMBER_WORDS,
    "job_words": JOB_WORDS,
    "result_words": RESULT_WORDS,
    **{f"form_{name}": code for name, code in FORMS.items()},
    **{f"outcome_{name}": code for name, code in OUTCOMES.items()},
}
