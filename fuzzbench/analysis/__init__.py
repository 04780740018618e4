"""Questions put to the table of runs."""
