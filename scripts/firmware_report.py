"""Links the MicroBlaze images into a folder, and measures their size, and their stacks in QEMU."""

import hashlib
import io
import shutil
import sys
import tempfile
from pathlib import Path

from footprint import Dump, size_row
from reporting import publish

import eccop
from eccop.bench.report import Row, Table
from eccop.connection import SIMULATED_TIMEOUT
from eccop.files import write_output
from eccop.link.streams import ProcessStream
from eccop_isa.builds import DEFAULT_BUILD
from eccop_sim.boards import SERVER
from eccop_sim.microblaze import Images, images
from eccop_sim.model import Model
from eccop_sim.qemu import qemu_command
from eccop_sim.tree import FIRMWARE, ROOT

sys.path.insert(0, str(ROOT / "vivado"))
import device_secret

EXAMPLES = FIRMWARE / "examples"
TRNG = EXAMPLES / "trng_entropy.c"


def sizes(named: dict[str, Images]) -> Table:
    columns = {"name": "Image", "code": "Code and constants", "data": "Data and stacks"}
    columns |= {"total": "Total bytes", "share": "Of local memory"}
    rows = [size_row(pair.kc705) | {"name": name} for name, pair in named.items()]
    return Table("sizes", "", columns, rows)


def exercise(board: eccop.Board) -> None:
    """The commands that go deepest, with the longest hash and the most protection."""
    key = board.keygen("brainpoolP160r1")
    board.validate_curve(key.curve)
    board.protection = "high"
    digest = hashlib.sha512().digest()
    for deterministic in (False, True):
        signature = board.sign_digest(key, digest, deterministic=deterministic)
    board.verify_digest(key.public, signature, digest)
    board.derive(key, key.public)
    board.unlock("1234")
    for curve in eccop.EDWARDS_CURVES:
        signer = board.sealed_keygen(curve, with_pin=True)
        board.verify(signer.public, board.sign(signer, b"", context=b"c"), b"", context=b"c")
    key = board.sealed_keygen(key.curve, with_pin=True)
    sealed = io.BytesIO()
    board.encrypt(key.public, io.BytesIO(bytes(2000)), sealed)
    board.decrypt(key, io.BytesIO(sealed.getvalue()), io.BytesIO())
    for role in ("initiator", "responder"):
        with eccop.connect(protection="high") as peer:
            peer.unlock("1234")
            first, second = (board, peer) if role == "initiator" else (peer, board)
            initiator = first.handshake(b"a", key, b"b", key.public)
            responder = second.handshake(b"b", key, b"a", key.public)
            responder.accept(initiator.confirm(responder.respond(initiator.start()))[0])


def stacks(server: Images) -> Table:
    with tempfile.TemporaryDirectory() as work:
        path = Path(work, "memory")
        command = qemu_command(server.qemu, Model(DEFAULT_BUILD), path)
        with eccop.Board(ProcessStream("qemu", command), timeout=SIMULATED_TIMEOUT) as board:
            exercise(board)
        dump = Dump(server.qemu, path)
    idle = next(name for name in dump.symbols if name.startswith("uxIdleTaskStack"))
    named = {
        "server task": dump.task_stack("main_stack"),
        "idle task": dump.task_stack(idle),
        "start-up and interrupts": dump.first_stack(),
    }
    rows: list[Row] = [{"name": name, **stack._asdict()} for name, stack in named.items()]
    return Table("stacks", "", {"name": "Stack", "size": "Bytes", "used": "Most used"}, rows)


def report(folder: Path) -> str:
    named = {
        "server": images("server", SERVER),
        "key_exchange": images("key-exchange", [EXAMPLES / "key_exchange.c", TRNG]),
    }
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(named["key_exchange"].kc705, folder / "key_exchange.elf")
    server = device_secret.filled(named["server"].kc705.read_bytes(), device_secret.load())
    write_output(folder / "server.elf", server, private=True)
    return f"{sizes(named).markdown()}\n\n{stacks(named['server']).markdown()}"


if __name__ == "__main__":
    publish(report, "make firmware", __doc__, "folder")
