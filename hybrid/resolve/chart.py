"""The best action sequence, found exactly: Eisner's projective chart, over a batch of sentences at once."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
Indices = NDArray[np.intp]


def best_trees(weights: Scores, sizes: Indices, reaches: Scores | None = None) -> Indices:
    """[sentence, item]: the head of each item in the projective tree of greatest weight.

    `weights[b, i, j]` is what it is worth that i heads j. `reaches[b, i, j]` is what it is worth that j is the
    farthest of i's descendants on its side, over i having none there (Yang and Tu 2022). Item 0 is the root, and its
    own head. Sentence b has `sizes[b]` items.
    """
    return _Chart(weights, reaches).heads(sizes)


class _Chart:
    """Tables of [width, position, sentence].

    A half is a head with its descendants on one side: open while it may take more of them, and then closed. Halves are
    kept by the start (`from`) or the end (`to`) of their spans, so that all the ways to split all the spans of one
    width are two plain slices.
    """

    def __init__(self, weights: Scores, reaches: Scores | None) -> None:
        batch, size, _ = weights.shape
        tables = np.zeros((8, size, size, batch), np.float32)
        self.rightward, self.leftward, self.right_open, self.left_open = tables[:4]
        self.right_from, self.right_to, self.left_from, self.left_to = tables[4:]
        for width in range(1, size):
            count = size - width
            rightward = leftward = (self.right_open[:width, :count] + self.left_to[width - 1 :: -1, width:]).max(axis=0)
            if reaches is not None:
                leftward = (self.right_from[:width, :count] + self.left_open[width - 1 :: -1, width:]).max(axis=0)
            self.rightward[width, :count] = rightward + weights.diagonal(width, 1, 2).T
            self.leftward[width, width:] = leftward + weights.diagonal(-width, 1, 2).T
            right = (self.rightward[1 : width + 1, :count] + self.right_to[width - 1 :: -1, width:]).max(axis=0)
            left = (self.left_from[:width, :count] + self.leftward[width:0:-1, width:]).max(axis=0)
            self.right_open[width, :count], self.left_open[width, width:] = right, left
            if reaches is not None:
                right, left = right + reaches.diagonal(width, 1, 2).T, left + reaches.diagonal(-width, 1, 2).T
            self.right_from[width, :count] = self.right_to[width, width:] = right
            self.left_from[width, :count] = self.left_to[width, width:] = left

    def heads(self, sizes: Indices) -> Indices:
        """Walk down all the trees together, a half at a time."""
        heads = np.zeros((len(sizes), len(self.rightward)), np.intp)
        sentence = np.arange(len(sizes))
        head, end = np.zeros(len(sizes), np.intp), sizes - 1
        while (live := head != end).any():
            sentence, head, end = sentence[live], head[live], end[live]
            is_right, reach = end > head, np.abs(end - head)
            near = np.minimum(np.arange(1, reach.max() + 1)[:, None], reach)  # [candidate, half]
            arc, rest = (near, head, sentence), (reach - near, end, sentence)
            worth = np.where(
                is_right, self.rightward[arc] + self.right_to[rest], self.leftward[arc] + self.left_from[rest]
            )
            child = head + np.sign(end - head) * (worth.argmax(axis=0) + 1)
            heads[sentence, child] = head

            low, high = np.minimum(head, child), np.maximum(head, child)
            gap = high - low - 1
            inner = np.minimum(np.arange(gap.max() + 1)[:, None], gap)
            first, second = (inner, low, sentence), (gap - inner, high, sentence)
            worth = np.where(
                is_right, self.right_open[first] + self.left_to[second], self.right_from[first] + self.left_open[second]
            )
            split = low + worth.argmax(axis=0)
            sentence = np.concatenate((sentence, sentence, sentence))
            head, end = np.concatenate((child, low, high)), np.concatenate((end, split, split + 1))
        return heads
