"""Elliptic-curve cryptography on the eccop coprocessor."""
