"""The real firmware on the real RTL, with the core's flip-flops and memories open to view."""

import ctypes as c
import re
import shutil
import tempfile

from eccop_isa.protocol import ENUMS

from .build import library
from .requests import BUILD

LEVELS = {name: ENUMS["protection"][name] for name in ("none", "standard", "high")}

Flip = c.CFUNCTYPE(None)
Accessed = c.CFUNCTYPE(None, c.c_bool, c.c_uint32, c.c_uint32)


class Element(c.Structure):
    """A register, an array of them, or a memory."""

    _fields_ = (
        ("path", c.c_char_p),
        ("data", c.POINTER(c.c_uint8)),
        *((name, c.c_uint32) for name in ("bits", "words", "stride")),
    )

    @property
    def name(self):
        return self.path.decode().removeprefix("TOP.eccop.").removeprefix("u_device.")

    @property
    def is_memory(self):
        return self.name.endswith(".memory")

    @property
    def raw(self):
        """Its words, `stride` bytes each, with the lowest byte first."""
        return c.string_at(self.data, self.words * self.stride)

    def is_zero(self, word):
        return not any(self.data[word * self.stride : (word + 1) * self.stride])

    def flip(self, word, bit):
        self.data[word * self.stride + bit // 8] ^= 1 << bit % 8


class Watch(c.Structure):
    """See probe.cpp."""

    _fields_ = (
        ("flip_at", c.c_uint64),
        ("flip", Flip),
        ("accessed", Accessed),
        ("afresh", c.c_bool),
        ("capacity", c.c_uint64),
        ("sums", c.POINTER(c.c_double)),
        ("squares", c.POINTER(c.c_double)),
        ("origins", c.POINTER(c.c_uint16)),
        ("clocks", c.c_uint64),
        ("bus_hangs", c.c_uint32),
    )


class Probe:
    """A core and its firmware. `without` and `change` plant a fault: see build.py."""

    def __init__(self, build=BUILD, without=None, change=None):
        # The loader shares a library's variables among all who open the same file.
        with tempfile.TemporaryDirectory() as folder:
            self._native = c.CDLL(shutil.copy(library(build, without, change), folder))
        self._native.probe_device.restype = c.c_void_p
        self._device = c.c_void_p(self._native.probe_device())
        first = c.POINTER(Element)()
        count = self._native.probe_open(c.byref(first))
        elements = sorted(first[:count], key=lambda element: element.name)
        self.registers = [element for element in elements if not element.is_memory]
        self.memories = [element for element in elements if element.is_memory]
        self.restart()

    def find(self, pattern):
        """The registers and memories whose names hold the pattern. There must be some."""
        found = [e for e in self.registers + self.memories if re.search(pattern, e.name)]
        assert found, f"the RTL has no {pattern}"
        return found

    def read(self, element):
        """Its bytes, between calls."""
        self._native.probe_catch_up()
        return element.raw

    @property
    def repairs(self):
        return self._native.probe_repairs()

    def restart(self):
        """Pulls the bus reset, and starts the firmware afresh."""
        assert self._native.probe_restart() == 0

    def forget(self):
        """As after an error: the next call loads the programs, and sets its curve up."""
        assert self._native.eccop_device_forget(self._device) == 0

    def load(self, address, word, watch=None):
        """Writes a word of the program memory, through the driver."""
        self._native.probe_watch(watch and c.byref(watch))
        self._native.probe_load(c.c_size_t(address), c.c_uint32(word))
        self._native.probe_watch(None)

    def save(self):
        """`rewind` returns to this state, of the core and of the firmware."""
        self._native.probe_save()

    def rewind(self):
        self._native.probe_rewind()

    def observe(self, origin):
        """Makes a `Watch` count the flip-flops' toggles, and note the register `origin`."""
        for element in self.registers:
            self._native.probe_observe(c.byref(element), element is origin)

    def serve(self, request, level, watch=None, entropy=0):
        """The library's `Reply`. `entropy` seeds the platform's source."""
        self._native.probe_entropy(c.c_uint64(entropy), request.stuck_entropy)
        self._native.probe_watch(watch and c.byref(watch))
        reply = request.call(self._native, self._device, LEVELS[level])
        self._native.probe_watch(None)
        return reply
