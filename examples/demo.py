"""A DRS to AMR, and a sentence to EDS."""

import hybrid

drs = "person.n.01 EQU speaker NEGATION <1 time.n.08 EQU now like.v.03 Experiencer -2 Time -1 Stimulus +1 rain.n.01"
print(hybrid.convert(drs), end="\n\n")
print(hybrid.parse("A full, four-color page in Newsweek will cost $100,980.", framework="eds"))
