"""What spread in the data itself: what was passed on, along which paths, and by whom together."""

ANALYSES = {
    "amplified": "amplified",
    "amplified-by-camp": "by_camp",
    "conversations": "conversations",
    "compare-cascades": "comparison",
    "carriers": "carriers",
    "coordination": "coordination.analysis",
}
