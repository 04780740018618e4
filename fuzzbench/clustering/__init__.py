"""Clustering one table: the request, the model that can be saved, and the labelled rows."""
