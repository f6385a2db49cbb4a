"""The emotions that the address describes, which are the same on every page."""

from analytics.core.analysis import Result
from analytics.emotions import shares, tagging
from components.framework.view import View, address_key

MODEL_KEY = address_key(tagging.ANALYSIS, "model")


def current_shares(view: View, **overrides: str) -> Result:
    meaning = view.params(tagging.ANALYSIS).meaning
    return view.result(
        shares.ANALYSIS, focused=True, model=view.value(MODEL_KEY), meaning=meaning, **overrides
    )
