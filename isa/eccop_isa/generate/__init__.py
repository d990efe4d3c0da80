"""Writes the files that restate this package in SystemVerilog, C, assembly and Markdown."""

from collections.abc import Callable, Mapping
from pathlib import Path

from . import (
    client_c,
    core_header,
    core_package,
    core_pages,
    curves_c,
    koblitz_c,
    plan_s,
    protocol_c,
    protocol_page,
    psa_c,
    sealed_c,
    sha2_package,
    sizes_header,
    status_header,
)

# Each generated file, by its path in the repository.
OUTPUTS: dict[str, Callable[[], str]] = {
    "rtl/generated/eccop_isa_pkg.sv": core_package.render,
    "rtl/generated/eccop_sha2_isa_pkg.sv": sha2_package.render,
    "firmware/include/eccop/core_defs.h": core_header.render,
    "firmware/include/eccop/status.h": status_header.render,
    "firmware/include/eccop/sizes.h": sizes_header.render,
    "firmware/include/eccop/sealed_format.h": sealed_c.render,
    "firmware/include/eccop/curves.h": curves_c.render_header,
    "firmware/ecc/generated/curves.inc": curves_c.render_source,
    "firmware/ecc/generated/xdh_curves.inc": curves_c.render_xdh_source,
    "firmware/ecc/generated/edwards_curves.inc": curves_c.render_edwards_source,
    "firmware/ecc/generated/koblitz_curve.h": koblitz_c.render,
    "firmware/psa/generated/curves.inc": psa_c.render,
    "firmware/server/generated/commands.h": protocol_c.render_header,
    "firmware/server/generated/commands.inc": protocol_c.render_source,
    "firmware/programs/generated/plan.s": plan_s.render,
    "host/pkcs11/generated/requests.h": client_c.render_requests,
    "host/pkcs11/generated/curves.inc": client_c.render_curves,
    "host/pkcs11/generated/builds.inc": client_c.render_builds,
    "docs/instruction-set.md": core_pages.render_instructions,
    "docs/protocol.md": protocol_page.render,
    "docs/registers.md": core_pages.render_registers,
}


def write(outputs: Mapping[str, Callable[[], str]], root: Path) -> None:
    """Rewrites those that have changed, in order, since one may be made from another."""
    for name, render in outputs.items():
        path, text = root / name, render()
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
            print(f"wrote {name}")
