"""New data sets from old: subsets and merges."""
