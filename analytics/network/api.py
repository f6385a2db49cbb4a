"""All that other features may use of network."""

from analytics.network.cohesion import ANALYSIS as COHESION
from analytics.network.cohesion import NetworkParams
from analytics.network.structure import ANALYSIS as STRUCTURE

__all__ = ["COHESION", "STRUCTURE", "NetworkParams"]
