"""Fitting on rows that are in parts: on a disk, or on other machines."""
