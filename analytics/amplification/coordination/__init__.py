"""Accounts that pass on the same things within moments of each other, again and again."""
