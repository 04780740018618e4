"""Compiled functions of plain arrays. docs/architecture.md explains the data layout."""
