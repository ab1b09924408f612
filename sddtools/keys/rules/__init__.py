"""Rule bases for expert systems (Delgado et al. 2006, sections 3.8 and 3.9)."""
