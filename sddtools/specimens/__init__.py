"""Tables of measured specimens, their summaries, and the specimens that a data set stores."""
