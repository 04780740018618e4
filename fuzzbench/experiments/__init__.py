"""From a config to a plan of runs, and from the plan to a long table of results."""
