"""Limits on cluster sizes, and the solvers that meet them."""
