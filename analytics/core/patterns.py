"""What a link and a repost look like. Arrow's RE2 reads all of these, and `re` the links."""

SCHEME = r"https?://"
PICTURE = r"pic\.twitter\.com/"  # X writes these links without a scheme
LINK = rf"(?:{SCHEME}|\bwww\.)\S*"

HANDLE = r"@[\pL\pN_]+(?:[.@\-][\pL\pN_]+)*"
REPOST_SIGN = r"\b(?:RT|MT):? ?"
LEADING_REPOSTS = rf"^\s*(?:{REPOST_SIGN}{HANDLE}:?\s*)+"
