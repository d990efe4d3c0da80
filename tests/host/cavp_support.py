"""What the tests of CAVP's and of ACVP's files share."""

import hashlib
import re
from pathlib import Path

from host_support import QUICK, key_from, reference_key

VECTORS = Path(__file__).resolve().parents[3] / "shared" / "vectors"
KEY, PEER = key_from(QUICK, 0xCA5E), key_from(QUICK, 0xFEE2)


def share(cases):
    """Those of a section's cases that CI runs: a quarter, as they are all of a kind.

    Cases with verdicts differ in what is wrong with them, so files of those are run whole.
    """
    return cases[::4]


def point(prefix, key, axes="xy"):
    return {prefix + axes[0]: key.point[1:21].hex(), prefix + axes[1]: key.point[21:].hex()}


def signature(digest):
    """python-ecdsa's, with RFC 6979's nonce from SHA-256."""
    raw = reference_key(KEY).sign_digest_deterministic(digest, hashlib.sha256, allow_truncate=True)
    return {"r": raw[:20].hex(), "s": raw[20:].hex()}


def totals(outcome):
    """The numbers passed, failed and skipped, from the last lines."""
    found = re.search(r"(?:^(\d+) skipped\n)?^(\d+) passed, (\d+) failed\n\Z", outcome.out, re.M)
    return int(found[2]), int(found[3]), int(found[1] or 0)
