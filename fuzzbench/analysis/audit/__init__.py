"""Auditing a paper: its impossible numbers, its real protocol, and how robust its winner is."""
