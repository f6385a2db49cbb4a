"""Measures of a network: Simmelian ties, hop-skippers and structure."""

ANALYSES = {
    "network": "cohesion",
    "chance": "chance",
    "structure": "structure",
    "triads": "triad_census",
    "homophily": "homophily",
    "multiplexity": "multiplexity",
    "weak-ties": "weak_ties",
    "layout": "layout",
    "network-over-time": "over_time",
}
