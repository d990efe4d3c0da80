"""Keys through python-pkcs11, the independent checks of their results, and the bare C interface."""

import ctypes
import hashlib
import re
import subprocess
import sys

import ecdsa
from asn1crypto.core import ObjectIdentifier, OctetString
from host_support import QUICK
from pkcs11 import Attribute, KeyType, Mechanism, ObjectClass

from eccop import named_curve
from eccop_sim.libraries import P11_KIT

LABEL, PIN = "test", "1234"
DIGEST = hashlib.sha256(b"a message").digest()
READABLE = {Attribute.SENSITIVE: False, Attribute.EXTRACTABLE: True}


def _added(enum, name, value):
    """A number of PKCS #11 3.0 that python-pkcs11 lacks. It takes none from outside its enums."""
    member = int.__new__(enum, value)
    member._name_, member._value_ = name, value
    return enum._value2member_map_.setdefault(value, member)


_FAMILIES = {
    "Ed": (KeyType.EC_EDWARDS, Mechanism.EC_EDWARDS_KEY_PAIR_GEN),
    "X": (
        _added(KeyType, "EC_MONTGOMERY", 0x41),
        _added(Mechanism, "EC_MONTGOMERY_KEY_PAIR_GEN", 0x1056),
    ),
    "": (KeyType.EC, Mechanism.EC_KEY_PAIR_GEN),
}


def family(curve):
    return next(pair for start, pair in _FAMILIES.items() if curve.startswith(start))


def oid(curve):
    return ObjectIdentifier(named_curve(curve).oid).dump()


def generate(session, curve=QUICK, label="key", parameters=None, **options):
    """The public key and the private one, on the token."""
    key_type, mechanism = family(curve)
    return session.generate_keypair(
        key_type,
        label=label,
        mechanism=mechanism,
        public_template={Attribute.EC_PARAMS: parameters or oid(curve)},
        **{"store": True} | options,
    )


def import_key(session, curve, value, kind=ObjectClass.PRIVATE_KEY, **attributes):
    place = Attribute.VALUE if kind == ObjectClass.PRIVATE_KEY else Attribute.EC_POINT
    template = {"CLASS": kind, "KEY_TYPE": family(curve)[0], "EC_PARAMS": oid(curve)} | attributes
    return session.create_object({Attribute[n]: v for n, v in template.items()} | {place: value})


def private_key(session, label="key"):
    return session.get_key(ObjectClass.PRIVATE_KEY, label=label)


def point(key):
    return OctetString.load(key[Attribute.EC_POINT]).native


def verifier(key, curve=None):
    curve = curve or ecdsa.curves.Curve.from_der(key[Attribute.EC_PARAMS])
    return ecdsa.VerifyingKey.from_string(point(key), curve)


def signs(key):
    """Whether python-ecdsa accepts a new signature. It raises otherwise."""
    signature = key.sign(DIGEST, mechanism=Mechanism.ECDSA)
    return verifier(key).verify_digest(signature, DIGEST, allow_truncate=True)


def derive(key, peer, size, **options):
    secret = key.derive_key(
        KeyType.GENERIC_SECRET,
        8 * size,
        mechanism=Mechanism.ECDH1_DERIVE,
        **{"mechanism_param": (1, None, peer), "template": READABLE} | options,
    )
    return secret[Attribute.VALUE]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def client_process(module, code, **options):
    """Another Python, in which `session` is logged in and this file's names are known."""
    start = f"""
import sys; sys.path[:] = {sys.path!r}
import pkcs11; from token_support import *
session = pkcs11.lib({str(module)!r}).get_token().open(rw=True, user_pin=PIN)
"""
    return subprocess.Popen([sys.executable, "-c", start + code], **options)


class Bare:
    """The entry points, for calls that python-pkcs11 never makes. Each gives its CKR_'s name."""

    def __init__(self, module):
        header = (P11_KIT.folder() / "common" / "pkcs11.h").read_text()
        self.names = list(dict.fromkeys(re.findall(r"CK_C_(\w+) C_\1;", header)))[:68]
        codes = re.findall(r"#define CKR_(\w+)\s+\((\w+?)UL\)", header)
        self.results = {int(code, 0): name for name, code in codes}
        self.functions = ctypes.POINTER(ctypes.c_void_p)()
        ctypes.CDLL(module).C_GetFunctionList(ctypes.byref(self.functions))

    def __getattr__(self, name):
        function = ctypes.CFUNCTYPE(ctypes.c_ulong)(self.functions[1 + self.names.index(name)])
        return lambda *arguments: self.results[
            function(*(ctypes.c_ulong(a) if isinstance(a, int) else a for a in arguments))
        ]


def words(*numbers):
    """A C structure whose members are all as wide as a pointer."""
    addresses = (n if isinstance(n, int) else ctypes.addressof(n) for n in numbers)
    return (ctypes.c_ulong * len(numbers))(*addresses)
