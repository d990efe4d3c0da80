"""The way to a board: byte streams, frames on them, and a session of requests."""
