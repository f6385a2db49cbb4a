"""All that other features may use of communities."""

from analytics.communities.detection import communities_of
from analytics.communities.words import account_words

__all__ = ["account_words", "communities_of"]
