"""Which groups exist, and whether another method would agree."""

ANALYSES = {
    "communities": "detection",
    "compare-communities": "comparison",
    "community-chance": "chance",
    "community-trial": "trial",
    "community-profiles": "profiles",
    "community-activity": "activity",
    "community-overlap": "overlap",
    "community-map": "embedding_map",
    "community-flows": "flows",
    "community-history": "history",
    "camps": "camps.analysis",
}
