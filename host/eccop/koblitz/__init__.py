"""Self-certified signatures on K-163, which gives about 80 bits of security; see docs/koblitz.md.

`setup`, `issue` and `sign` run in this process. `Board.koblitz` verifies, on the engine.
"""

from .engine import BUILD, Engine, Entry, Verdict
from .keyfiles import (
    dump_domain_public,
    dump_key,
    load_domain_key,
    load_domain_public,
    load_user_key,
)
from .scheme import GENERATOR, DomainKey, UserKey, issue, setup, sign

__all__ = [
    "BUILD",
    "GENERATOR",
    "DomainKey",
    "Engine",
    "Entry",
    "UserKey",
    "Verdict",
    "dump_domain_public",
    "dump_key",
    "issue",
    "load_domain_key",
    "load_domain_public",
    "load_user_key",
    "setup",
    "sign",
]
