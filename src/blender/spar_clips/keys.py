"""Keeps as few keys as follow a path closely enough."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

AT_DIGITS = 4


class Key(NamedTuple):
    at: float
    value: Sequence[float]


def strays(start: Key, end: Key, sample: Key, tolerance: float) -> bool:
    share = (sample.at - start.at) / (end.at - start.at)
    between = [a + (b - a) * share for a, b in zip(start.value, end.value, strict=True)]
    return math.dist(between, sample.value) > tolerance


def fewest_keys(samples: list[Key], tolerance: float, digits: int) -> list[Key]:
    """The shortest way from the first sample to the last, by lines that pass near all the samples that they skip.

    The lines join the keys as they will be written, so that rounding cannot break the tolerance.
    """
    keys = [Key(round(at, AT_DIGITS), [round(each, digits) for each in value]) for at, value in samples]
    last, came_from, queue = len(keys) - 1, {0: 0}, [0]
    for start in queue:
        # The sample that spoiled one line is likely to spoil the next.
        spoiler = None
        for end in (end for end in range(start + 1, last + 1) if end not in came_from):
            skipped = range(start + 1, end)
            suspects = skipped if spoiler is None else itertools.chain([spoiler], skipped)
            spoiler = next((i for i in suspects if strays(keys[start], keys[end], samples[i], tolerance)), None)
            if spoiler is None:
                came_from[end] = start
                queue.append(end)
    way = [last]
    while way[-1] > 0:
        way.append(came_from[way[-1]])
    return [keys[index] for index in reversed(way)]
