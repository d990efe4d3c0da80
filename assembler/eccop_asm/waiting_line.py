"""The way from the sequencer to the issue stage: a queue, then three entries that move as one.

The constants follow rtl/core. Clocks are those of timeline.py.
"""

from collections import deque

_TO_QUEUE = 4  # from a step to its push
_ENTRIES = 3
_FULL = 26  # micro-operations in the queue, at which the sequencer waits
_ROOM_LAG = 1  # from a push or a pop until the sequencer sees it


class WaitingLine:
    """Call `enter` and then `leave` for each micro-operation."""

    def __init__(self) -> None:
        remembered = _FULL + _TO_QUEUE + _ROOM_LAG
        self._pushes = deque([0] * remembered, remembered)
        self._pops = deque([0] * remembered, remembered)
        self._stalls: deque[range] = deque(maxlen=_ENTRIES)
        self._arrival = 0

    def room(self, clock: int) -> int:
        """The first clock from this one in which the sequencer may step."""
        while self._pops[-_FULL] > clock - _ROOM_LAG:
            unseen = 0
            while self._pushes[-1 - unseen] > clock - _ROOM_LAG:
                unseen += 1
            if self._pops[-_FULL - unseen] <= clock - _ROOM_LAG:
                break
            clock = self._pops[-_FULL - unseen] + _ROOM_LAG
        return clock

    def enter(self, step: int) -> int:
        """The clock in which the micro-operation of this step reaches the head."""
        self._pushes.append(step + _TO_QUEUE)
        clock = self._moving(max(self._pushes[-1], self._pops[-1]) + 1)
        self._pops.append(clock)
        for _ in range(_ENTRIES - 1):
            clock = self._moving(clock + 1)
        self._arrival = clock + 1
        return self._arrival

    def leave(self, issue: int) -> None:
        self._stalls.append(range(self._arrival, issue))

    def _moving(self, clock: int) -> int:
        """While the head waits nothing moves, so a gap between entries does not close."""
        for stall in self._stalls:
            if clock in stall:
                clock = stall.stop
        return clock
