# The expert's choices for Pinus in section 5.8 of Delgado et al. (2006): use with --within Pinus.
sddtools-choices: 1
criterion: entropy
leads: many
priorities:
  - {character: bark, priority: 1}
couplets:
  - character: fascicle
    leads:
      - {states: ["2"], next: pairs}
  - name: pairs
    character: pine_nuts
