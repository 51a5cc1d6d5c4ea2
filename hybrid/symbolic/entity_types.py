"""AMR's types of named entity, in families whose members are often named for one another."""

from __future__ import annotations

_FAMILIES = {
    "person": "person family",
    "place": """location city city-district county state province territory country local-region country-region
        world-region continent ocean sea lake river gulf bay strait canal peninsula mountain volcano
        valley canyon island desert forest town village region area capital district park""",
    "sky": "natural-object moon planet star constellation asteroid comet",
    "organization": """organization company government-organization military criminal-organization political-party
        school university research-institute team league agency publication newspaper magazine journal""",
    "facility": """facility airport station port tunnel bridge road railway-line building theater museum palace hotel
        worship-place market sports-facility zoo amusement-park""",
    "event": "event incident natural-disaster earthquake war conference game festival",
    "work": "work-of-art picture music show broadcast-program book",
    "product": "product vehicle ship aircraft aircraft-type spaceship car-make",
    "people": "nationality ethnic-group regional-group religious-group political-movement",
    "science": """disease medical-condition molecular-physical-entity small-molecule protein protein-family amino-acid
        enzyme nucleic-acid gene cell species taxon organism""",
    "language": "language",
    "law": "law treaty court-decision",
    "award": "award",
}
_FAMILY_OF = {kind: name for name, kinds in _FAMILIES.items() for kind in kinds.split()}


def family(kind: str) -> str | None:
    return _FAMILY_OF.get(kind)
