"""Datasets: the catalogue, generators, UCI, and the steps from a table to a matrix."""
