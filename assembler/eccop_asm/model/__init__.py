"""The instruction set in Python: a reference for the RTL, and an aid to debugging."""

from .machine import Model, Runaway, Step
from .sequencer import Fault

__all__ = ["Fault", "Model", "Runaway", "Step"]
