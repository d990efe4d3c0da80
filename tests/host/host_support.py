"""The command line, and the two independent implementations that results are compared with."""

import contextlib
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import ecdsa
import pytest
from ecdsa import der

import eccop

BOARDS = ["sim", pytest.param("qemu", marks=[pytest.mark.microblaze, pytest.mark.slow])]
SOC = pytest.param("soc", marks=[pytest.mark.soc, pytest.mark.slow])
QUICK, NARROW = "brainpoolP160r1", "192-small"  # the curve and the build quickest to simulate
ECCOP = [sys.executable, "-m", "eccop"]


@dataclass
class Outcome:
    out: str
    err: str


class CommandLine:
    def __init__(self, main, capsys, folder):
        self.main, self.capsys, self.folder = main, capsys, folder

    def __call__(self, line, status=0):
        self.capsys.readouterr()
        got = self.main(shlex.split(line))
        outcome = Outcome(*self.capsys.readouterr())
        assert got == status, outcome
        return outcome

    def fails(self, line, *words, status=2):
        """One line of error with all the words in it, and no file made or changed."""
        before = self.files()
        outcome = self(line, status)
        assert outcome.err.count("\n") == 1, outcome
        for word in words:
            assert word in outcome.err, outcome
        assert self.files() == before

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}


def await_output(process, folder):
    """Returns once the command has written a part of its output, which has no name yet."""
    while process.poll() is None:
        with contextlib.suppress(FileNotFoundError):
            for link in Path(f"/proc/{process.pid}/fd").iterdir():
                target = link.readlink()
                if target.parent == folder and not target.exists() and link.stat().st_size:
                    return
        time.sleep(0.01)
    raise AssertionError("the command ended first")


def openssl(line, data=b""):
    done = subprocess.run(
        ["openssl", *shlex.split(line)], input=data, capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def openssl_name(name):
    nist = {"P-192": "prime192v1", "P-256": "prime256v1"}
    return nist.get(name) or (f"secp{name[2:]}r1" if name.startswith("P-") else name)


def openssl_key(curve, private, public, options=""):
    openssl(f"ecparam -name {openssl_name(curve)} -genkey -noout {options} -out {private}")
    openssl(f"ec -in {private} -pubout {options} -out {public}")


def openssl_curve(name):
    return eccop.parse_curve(openssl(f"ecparam -name {name} -param_enc explicit"))


def reference_curve(curve):
    field = ecdsa.ellipticcurve.CurveFp(curve.p, curve.a, curve.b, curve.h)
    base = ecdsa.ellipticcurve.PointJacobi(field, curve.gx, curve.gy, 1, curve.n, generator=True)
    return ecdsa.curves.Curve(curve.name, field, base, None)


def reference_key(key):
    return ecdsa.SigningKey.from_secret_exponent(key.d, reference_curve(key.curve))


def key_from(curve, d):
    """A key pair made without a board."""
    key = eccop.PrivateKey(eccop.named_curve(curve) if isinstance(curve, str) else curve, d)
    return eccop.PrivateKey(
        key.curve, d, reference_key(key).verifying_key.to_string("uncompressed")
    )


def with_stored_point(key, point):
    """The key as version 2 of PKCS #8, which has a place of its own for a public point."""
    fields = der.remove_integer(der.remove_sequence(eccop.dump_key(key, binary=True))[0])[1]
    stored = b"\x81" + der.encode_bitstring(point, 0)[1:]
    return der.encode_sequence(der.encode_integer(1), fields, stored)


def reference_secret(d, public):
    field = reference_curve(public.curve).curve
    point = ecdsa.ellipticcurve.PointJacobi.from_bytes(field, public.point)
    return int((point * d).x()).to_bytes(public.curve.field_bytes)


def x963_keys(secret, info):
    keys = openssl(
        "kdf -binary -keylen 64 -kdfopt digest:SHA256 "
        f"-kdfopt hexsecret:{secret.hex()} -kdfopt hexinfo:{info.hex()} X963KDF"
    )
    return keys[:32], keys[32:]


def flip(data, index):
    changed = bytearray(data)
    changed[index] ^= 1
    return bytes(changed)


def as_toml(curve, **changes):
    values = {"name": '"mine"'} | {k: hex(getattr(curve, k)) for k in ("p", "a", "b", "n", "h")}
    values |= {"G": f"[{curve.gx:#x}, {curve.gy:#x}]"} | changes
    return "".join(f"{key} = {value}\n" for key, value in values.items() if value is not None)
