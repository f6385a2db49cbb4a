"""All that other features may use of emotions."""

from analytics.emotions.model import NEUTRAL, UNTAGGED, EmotionModel
from analytics.emotions.shipped import EMOTIONS
from analytics.emotions.tagger import tag_english
from analytics.emotions.tagging import has_sentiment, tagged_posts
from analytics.emotions.tokeniser import are_english

__all__ = [
    "EMOTIONS",
    "NEUTRAL",
    "UNTAGGED",
    "EmotionModel",
    "are_english",
    "has_sentiment",
    "tag_english",
    "tagged_posts",
]
