"""Edits, rules, history and review."""
