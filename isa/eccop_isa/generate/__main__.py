"""`python -m eccop_isa.generate`, in the repository's root, rewrites the generated files."""

from pathlib import Path

from . import OUTPUTS

for name, render in OUTPUTS.items():
    path, text = Path(name), render()
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        print(f"wrote {name}")
