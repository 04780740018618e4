"""The estimators, a file to a method, and the parts that they share."""
