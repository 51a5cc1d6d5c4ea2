"""Compiling the lexicon's tables from PropBank, VerbNet, SemLink, WordNet, the AMR word lists and corpora."""
