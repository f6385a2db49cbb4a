"""Camps: the two to five sides that a hundred communities fall into, where they do."""
