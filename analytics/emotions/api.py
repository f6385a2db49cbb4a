"""All that other features may use of emotions."""

from analytics.emotions.model import NEUTRAL, UNTAGGED, EmotionModel
from analytics.emotions.shipped import EMOTIONS
from analytics.emotions.tagger import tag_english
from analytics.emotions.tagging import ANALYSIS as EMOTION_TAGS
from analytics.emotions.tagging import EmotionInputs, has_sentiment
from analytics.emotions.tokeniser import are_english

__all__ = [
    "EMOTIONS",
    "EMOTION_TAGS",
    "NEUTRAL",
    "UNTAGGED",
    "EmotionInputs",
    "EmotionModel",
    "are_english",
    "has_sentiment",
    "tag_english",
]
