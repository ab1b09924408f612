sddtools: 1
title: Firs, cedars and pines of the Iberian Peninsula
detail: >-
  The facts in Figure 4 and Tables 3 to 5 of Delgado Calvo-Flores, Fajardo Contreras, Gibaja Galindo
  and Pérez-Pérez (2006), Expert Systems with Applications 30: 337-351. What those keys do not say
  of a species is left out. Leaf arrangement is not from the paper; it tells the genera apart.
  Table 4 gives hanging branches for both cedars, so that character is left out too.
characters:
  arrangement:
    label: leaves <note>arrangement</note>
    states: [solitary, in rosettes, in fascicles]
  fascicle: {label: leaves per fascicle, states: ["2", "3"], type: ordered}
  stiffness: {label: leaves <note>stiffness</note>, states: [flexible, rigid]}
  leaf_faces: {label: leaves <note>colour of the two faces</note>, states: [discolorous, concolorous]}
  leaf_colour: {states: [intense green, light green]}
  leaf_length: {unit: cm}
  height: {unit: cm}
  crown: {states: [pyramidal, umbrella-shaped]}
  leader: {label: leading shoot, states: [recurved, not recurved]}
  branch_colour: {states: [ash-grey, reddish-brown]}
  branch_hairs: {label: branches <note>hairs</note>, states: [pubescent, glabrous]}
  bark: {states: [ash-grey, reddish-brown]}
  cone_length: {unit: cm}
  cone_lustre: {label: cones, states: [shiny, not shiny]}
  bracts: {states: [exserted, included]}
  apophysis:
    states:
      - prominent and sharp
      - not very prominent
      - very prominent and hooked
      - not very convex
      - very prominent and sharp
      - prominent
  pine_nuts: {states: [absent, present]}
  seed_wing: {states: [persistent, not persistent]}
taxa:
  Abies alba:
    {arrangement: solitary, stiffness: flexible, leaf_faces: discolorous, bracts: exserted,
     branch_colour: ash-grey, branch_hairs: pubescent}
  Abies pinsapo:
    {arrangement: solitary, stiffness: rigid, leaf_faces: concolorous, bracts: included,
     branch_colour: reddish-brown, branch_hairs: glabrous}
  Cedrus atlantica:
    {arrangement: in rosettes, leaf_length: 1-3, cone_length: 4-8, height: 5000,
     leader: not recurved}
  Cedrus deodara:
    {arrangement: in rosettes, leaf_length: 2-5, cone_length: 8-12, height: 6000,
     leader: recurved}
  Pinus canariensis:
    {arrangement: in fascicles, fascicle: "3", height: 6000, apophysis: prominent}
  Pinus halepensis:
    {arrangement: in fascicles, fascicle: "2", pine_nuts: absent, crown: pyramidal,
     seed_wing: persistent, apophysis: not very convex}
  Pinus nigra subsp. salzmannii:
    {arrangement: in fascicles, fascicle: "2", pine_nuts: absent, crown: pyramidal,
     seed_wing: persistent, apophysis: not very prominent, bark: ash-grey,
     cone_lustre: shiny, leaf_colour: intense green, stiffness: flexible}
  Pinus pinaster:
    {arrangement: in fascicles, fascicle: "2", pine_nuts: absent, crown: pyramidal,
     seed_wing: persistent, apophysis: prominent and sharp}
  Pinus pinea:
    {arrangement: in fascicles, fascicle: "2", pine_nuts: present, crown: umbrella-shaped,
     seed_wing: not persistent}
  Pinus radiata:
    {arrangement: in fascicles, fascicle: ["2", "3"], pine_nuts: absent, crown: pyramidal,
     seed_wing: persistent, apophysis: very prominent and sharp, height: 4000}
  Pinus sylvestris:
    {arrangement: in fascicles, fascicle: "2", pine_nuts: absent, crown: pyramidal,
     seed_wing: persistent, apophysis: not very prominent, bark: reddish-brown,
     cone_lustre: not shiny, leaf_colour: light green, stiffness: rigid}
  Pinus uncinata:
    {arrangement: in fascicles, fascicle: ["2", "3"], pine_nuts: absent, crown: pyramidal,
     seed_wing: persistent, apophysis: very prominent and hooked, height: 2500}
