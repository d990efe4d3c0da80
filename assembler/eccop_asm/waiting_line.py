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
        self._stalls: deque[tuple[int, int]] = deque(maxlen=_ENTRIES)  # the head's last waits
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
        push = step + _TO_QUEUE
        pop = max(push, self._pops[-1]) + 1
        arrival = pop + _ENTRIES
        # While the head waits nothing moves, so a gap between entries does not close.
        for start, end in self._stalls:
            if start <= pop < end:
                pop, arrival = end, end + _ENTRIES
            elif pop < start < arrival:
                arrival += end - start
        self._pushes.append(push)
        self._pops.append(pop)
        self._arrival = arrival
        return arrival

    def leave(self, issue: int) -> None:
        if issue > self._arrival:
            self._stalls.append((self._arrival, issue))
