"""What methods are built from: blocks of rows, rules, and searches."""
