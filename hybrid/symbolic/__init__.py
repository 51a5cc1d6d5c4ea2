"""The symbolic layer: from a DRS to an AMR, in steps that can each be called alone."""
