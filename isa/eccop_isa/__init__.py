"""The one description of eccop: instructions, registers, builds, curves and the wire protocol."""
