"""Trains the shipped emotion model. docs/development.md gives the commands."""
