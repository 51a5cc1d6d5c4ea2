"""The best action sequence, found exactly: Eisner's projective chart, over a batch of sentences at once."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray


def best_trees(weights: NDArray[np.float32], sizes: NDArray[np.intp]) -> NDArray[np.intp]:
    """[sentence, item]: the head of each item in the projective tree of greatest weight.

    `weights[b, i, j]` is what it is worth that i heads j. Item 0 is the root, and its own head.
    Sentence b has `sizes[b]` items.
    """
    batch, size, _ = weights.shape
    # [width, position, sentence]. Each table is kept by the start and by the end of its spans, so that all the
    # ways to split all the spans of one width are two plain slices.
    joined_from, joined_to, right_from, right_to, left_from, left_to = np.zeros((6, size, size, batch), np.float32)
    for width in range(1, size):
        count = size - width
        joined = (right_from[:width, :count] + left_to[width - 1 :: -1, width:]).max(axis=0)
        joined_from[width, :count] = joined + weights.diagonal(width, 1, 2).T  # headed by its start
        joined_to[width, width:] = joined + weights.diagonal(-width, 1, 2).T
        right = (joined_from[1 : width + 1, :count] + right_to[width - 1 :: -1, width:]).max(axis=0)
        right_from[width, :count] = right_to[width, width:] = right
        left = (left_from[:width, :count] + joined_to[width:0:-1, width:]).max(axis=0)
        left_from[width, :count] = left_to[width, width:] = left

    # Walk down all the trees together. A complete span is a head and the far end of its descendants on one side.
    heads = np.zeros((batch, size), np.intp)
    sentence = np.arange(batch)
    head, end = np.zeros(batch, np.intp), sizes - 1
    while (live := head != end).any():
        sentence, head, end = sentence[live], head[live], end[live]
        step = np.sign(end - head)
        rightward = step > 0
        reach = np.abs(end - head)
        near = np.minimum(np.arange(1, reach.max() + 1)[:, None], reach)  # [candidate, span]
        arc = np.where(rightward, joined_from[near, head, sentence], joined_to[near, head, sentence])
        rest = np.where(rightward, right_to[reach - near, end, sentence], left_from[reach - near, end, sentence])
        child = head + step * ((arc + rest).argmax(axis=0) + 1)
        heads[sentence, child] = head

        low, high = np.minimum(head, child), np.maximum(head, child)
        gap = high - low - 1
        inner = np.minimum(np.arange(gap.max() + 1)[:, None], gap)
        split = low + (right_from[inner, low, sentence] + left_to[gap - inner, high, sentence]).argmax(axis=0)
        sentence = np.concatenate((sentence, sentence, sentence))
        head, end = np.concatenate((child, low, high)), np.concatenate((end, split, split + 1))
    return heads
