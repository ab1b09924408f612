# The descriptive words that sddtools knows. A slash parts spellings of one term, the usual one first.
sddtools-glossary: 1

# By the property that they give. Terms of one property are alternatives in one column.
states:
  shape: >
    acicular/needle-like/needle-shaped, allantoid, ampulliform, amygdaliform/amygdaloid,
    bacilliform/rod-shaped, barrel-shaped/doliiform, botuliform, broad, campanulate/bell-shaped, capillary,
    capitate, circular, citriform, clavate/club-shaped/claviform/clubbed, conical/conic/conoid,
    cordiform/heart-shaped, crescent-shaped/lunate/crescentic, cubic/cuboid,
    cup-shaped/cupular/cupulate/cupuliform, cyathiform, cylindrical/cylindric, deltate/deltoid,
    digitiform/finger-like, discoid/disciform/disc-shaped/discoidal, ellipsoid/ellipsoidal,
    elliptic/elliptical, elongate/elongated, ensiform, falcate/sickle-shaped/falciform,
    filiform/thread-like/filamentous, flabellate/fan-shaped/flabelliform,
    funnel-shaped/funnelform/infundibuliform/infundibular, fusiform/spindle-shaped,
    globose/spherical/globular/spheric/spheroid/spheroidal, hemispherical/hemispheric, hexagonal,
    lageniform/flask-shaped, lanceolate/lance-shaped, lenticular, ligulate/strap-shaped/lorate, linear,
    lingulate/linguiform/tongue-shaped, lyrate, moniliform, narrow, navicular/boat-shaped/cymbiform,
    obclavate, obconical/obconic, obcordate, obdeltate/obdeltoid, oblanceolate, oblanceoloid, oblate,
    oblong, obovate, obovoid, obpyramidal, obpyriform, obtriangular, orbicular/orbiculate, oval, ovate,
    ovoid/egg-shaped, pandurate/panduriform, pentagonal, pyramidal, pyriform/pear-shaped,
    quadrate/square/squared/squarish, rectangular, reniform/kidney-shaped, rhombic/rhomboid/rhomboidal,
    rotate, round/roundish/rotund, runcinate, saccate, salverform/salver-shaped/hypocrateriform,
    semicircular, setaceous/setiform, spathulate/spatulate, subcircular, subconical,
    subcylindrical/subcylindric, subglobose/subspherical/subglobular, suborbicular/suborbiculate, suboval,
    subquadrate, subrectangular, subtriangular, subulate/awl-shaped, stellate/star-shaped,
    asymmetrical/asymmetric, symmetrical/symmetric, incrassate/swollen/inflated/tumid, gibbous,
    spiral/helical, tapering/tapered, transverse/transversal, trapezoidal/trapezoid/trapeziform, triangular,
    trullate, tubular, turbinate, urceolate/urn-shaped, ventricose, vermiform, wedge-shaped, U-shaped,
    V-shaped, Y-shaped, bulbous/bulbose, columnar, constricted, cucullate/hooded, dentiform, dilated, domed,
    flagelliform, isodiametric, lamellate/lamelliform/lamellar, parallel-sided, polygonal, punctiform,
    securiform, spiniform, styliform, utriform
  apex: >
    acuminate, acute, apiculate, aristate, bifid, blunt, caudate, cuspidate, emarginate, mucronate,
    mucronulate, muticous, notched, obtuse, pointed, pungent, retuse, rounded, subacute, subobtuse,
    truncate, bidentate, tridentate, tricuspidate, bicuspidate
  base: >
    amplexicaul/clasping, attenuate, auriculate, cordate, cuneate, decurrent, hastate, oblique, peltate,
    perfoliate, sagittate, subcordate
  margin: >
    crenate, crenulate, crisped, dentate, denticulate, entire, erose, fimbriate/fringed, incised, lacerate,
    laciniate, repand, serrate, serrulate, sinuate, subentire, toothed, undulate/wavy, bisinuate
  division: >
    bipinnate, bipinnatifid, bipinnatisect, bilobed/bilobate, compound, digitate, dissected, divided,
    imparipinnate, lobed/lobate, palmate, palmatifid, palmatisect, paripinnate, pectinate, pinnate,
    pinnatifid, dichotomous/forked/furcate/bifurcate, pinnatipartite, pinnatisect, simple, ternate, trifid,
    trifoliolate/trifoliate, trilobed/trilobate, tripinnate, undivided, unlobed, branched/ramified/ramose,
    unbranched, cleft, plumose, tripartite, bipartite, biramous, uniramous
  section: >
    angled/angular/angulate/angulose, canaliculate/channelled/channeled, compressed, concave,
    conduplicate/folded, convex, convolute, depressed, flat/plane/planar, flattened, involute/inrolled,
    quadrangular/tetragonal, hollow/fistulose, solid, keeled/carinate, winged, impressed/sunken,
    raised/prominent, revolute, subterete, terete, trigonous/triquetrous, plano-convex, biconvex, excavate,
    explanate, plicate, pulvinate
  colour: >
    amber, beige, black/blackish, blue/bluish, bronze, brown/brownish, buff, castaneous/chestnut,
    colourless/colorless, coppery, cream/creamy, crimson, ferruginous/ferrugineous/rusty,
    infumate/infuscate/infuscated/smoky, fulvous/tawny, fuscous, gold/golden, green/greenish,
    grey/gray/greyish/grayish, ivory, lavender, lilac, magenta, maroon, mauve,
    ochraceous/ochre/ochreous/ocher/ocherous, olive/olivaceous, orange/orangish, piceous, pink/pinkish,
    purple/purplish/purpureous, red/reddish, rose, rufous, salmon, scarlet, silver/silvery,
    straw-coloured/straw-colored/stramineous/straw, tan, testaceous, violet/violaceous, vinaceous,
    white/whitish, yellow/yellowish, cinereous/ashy, sepia, hazel, khaki, umber, rufopiceous, turquoise,
    burgundy
  indument: >
    arachnoid, bearded, bristly, canescent, ciliate, ciliolate, downy, eciliate, floccose,
    glabrate/glabrescent, glabrous/hairless/bare/asetose, glandular, hairy/haired, hirsute, hirsutulous,
    hirtellous, hispid, hispidulous, lanate/woolly, lanuginose, lepidote, pilose, pilosulous/pilosulose,
    puberulent/puberulous, pubescent, scaly, sericeous/silky, setose, setulose, strigillose/strigulose,
    strigose, subglabrous, tomentose, tomentulose/tomentellous, velutinous/velvety, villous/villose,
    eglandular, spiny/spinose/spined/spinulose/spinous, prickly/aculeate, unarmed, farinose/mealy,
    villosulous, scabrous/scabrid, scaberulous/scabridulous/scabrellous, fibrillose, pollinose,
    squamulose/squamose, setiferous/setigerous
  surface: >
    alveolate, areolate, costate, echinate, echinulate, foveolate, furrowed, granulate/granular/granulose,
    grooved, impunctate, muricate, muriculate, papillose/papillate, pitted, punctate/punctured/punctuate,
    punctulate, pustulose/pustulate, cracked/fissured, reticulate, ribbed, ridged, rough, rugose, rugulose,
    shagreened, smooth, striate/striated, sulcate, tuberculate, verrucose/warty, verruculose, wrinkled,
    aciculate, alutaceous, annulate, bullate, corrugate, foveate, lenticellate, scrobiculate
  lustre: >
    dull, glaucous, glossy/polished/nitid, lustrous, matt/matte, metallic, pruinose, waxy, iridescent,
    shiny/shining, viscid/sticky
  texture: >
    cartilaginous, chartaceous/papery/papyraceous, coriaceous/leathery, corky, crustaceous, fibrous, firm,
    fleshy, gelatinous, herbaceous, hyaline, indurate/indurated, membranous/membranaceous, rigid,
    scarious, sclerotized/sclerotised, soft, spongy, stiff, subcoriaceous, succulent, translucent,
    transparent, opaque, tough, brittle/fragile, woody
  habit: >
    acaulescent, caespitose/cespitose/tufted, climbing/scandent, epiphytic, lithophytic, mat-forming,
    cushion-forming, rhizomatous, stoloniferous, terrestrial, twining, aquatic
  growth form: >
    herb/herbs, liana/lianas, shrub/shrubs, subshrub/subshrubs, tree/trees, treelet/treelets, vine/vines,
    climber/climbers
  duration: annual/annuals, biennial/biennials, perennial/perennials
  persistence: accrescent, caducous, deciduous, evergreen, fugacious, marcescent, persistent
  orientation: >
    appressed/adpressed, arching, ascending, creeping, declinate, decumbent, deflexed, divaricate,
    divergent/diverging, drooping, erect/upright, geniculate, horizontal, inflexed, nodding, patent,
    pendent/pendulous/pendant, procumbent, prostrate, recurved, reflexed, sprawling, spreading, squarrose,
    antrorse, retrorse, suberect, trailing, porrect, recumbent, proclinate, reclinate, upturned
  curvature: >
    arcuate/arched, bent, coiled, crooked, curved, flexuous/flexuose, hooked/uncinate, incurved, sigmoid,
    sinuous, straight, twisted, procurved, upcurved, downcurved
  arrangement: >
    alternate, clustered, decussate, distichous, fasciculate/fascicled, imbricate, opposite,
    paired/geminate, rosulate, scattered, secund, solitary, subopposite, valvate, whorled/verticillate,
    uniseriate, biseriate, multiseriate
  position: axillary, terminal, exserted, included, inferior, superior
  attachment: >
    adnexed, pedicellate, pedunculate, petiolate, petiolulate, sessile, stalked, stipitate, subsessile
  armature: awned, awnless/unawned
  fusion: adnate, connate, free, fused, united
  density: compact, congested, contracted, crowded, dense, lax, loose, open, sparse
  build: robust, slender, stout, thick, thin
  uniformity: dimorphic, monomorphic
  sexuality: bisexual/hermaphrodite/hermaphroditic, dioecious, monoecious, unisexual
  presence: present, absent/lacking/wanting/none, vestigial/rudimentary/obsolete

# Terms that one author uses where another uses the next, so that they never contradict each other.
alike:
  - >
    arachnoid, bearded, bristly, canescent, ciliate, ciliolate, downy, floccose, glandular, hairy, hirsute,
    hirsutulous, hirtellous, hispid, hispidulous, lanate, lanuginose, pilose, pilosulous, puberulent,
    pubescent, sericeous, setose, setulose, strigillose, strigose, tomentose, tomentulose, velutinous,
    villous, villosulous, scabrous, scaberulous, glabrate, subglabrous
  - glabrous, glabrate, subglabrous, eciliate, scabrous, scaberulous
  - crenate, crenulate, dentate, denticulate, incised, serrate, serrulate, toothed, lacerate, laciniate
  - acute, acuminate, apiculate, aristate, caudate, cuspidate, mucronate, mucronulate, pointed, subacute
  - obtuse, blunt, rounded, subobtuse, subacute, truncate, muticous
  - emarginate, notched, retuse, bifid, bidentate
  - black, fuscous, piceous, brown, castaneous
  - brown, castaneous, ferruginous, fulvous, rufous, tan, testaceous, bronze, amber, ochraceous
  - yellow, cream, buff, gold, ochraceous, straw-coloured, tan, testaceous, amber, fulvous
  - white, cream, ivory, colourless
  - red, crimson, maroon, rufous, scarlet, ferruginous, purple
  - purple, lavender, lilac, magenta, mauve, violet
  - opposite, decussate, subopposite, paired
  - undulate, crisped, repand, sinuate, crenate, entire
  - absent, vestigial
  - present, vestigial

# The parts that most descriptions have. Others are learnt from the descriptions themselves.
parts:
  # These stand by themselves.
  organs: >
    abdomen/abdominal, achene, androecium, annulus, antenna/antennal, anther, aperture, apothecium, ascus/asci, awn,
    bark, basidium, beak, berry, bill, body, bract, bracteole, branch, branchlet, bud, bulb, callus,
    calyx/calyces/calyxes, cap/pileus, capitulum, capsule, carapace, carpel, caryopsis/caryopses, cell,
    clypeus, cone, conidium, corm, corolla, corona, cortex/cortices, cotyledon, coxa, culm, disc/disk, drupe,
    elytron, epidermis, exine, eye, face, femur/femora, filament, fin, floret, flower/floral, foot/feet, frond,
    frons, fruit, gaster, gill/lamella, glume, gynoecium, head, hypanthium, hypha, indusium, inflorescence,
    internode, involucre, labium, labrum, leaf/leaves/foliar, leaflet, leg, lemma, ligule, line,
    lip/labellum, lodicule, mandible, medulla, mesosoma, metasoma, nectary, node, nut, nutlet, ovary, ovule,
    palea, palp, panicle, pappus, pedicel, peduncle, perianth, petal, phyllary, pinna, pinnule, pistil, plant,
    plate, pod, pollen, pronotum, raceme, rachis/rhachis/rachises, receptacle, rhizome, root, scape,
    scutellum, seed, sepal, sheath, shell, shoot, sorus, spike, spikelet, spore, spur, stamen, staminode,
    stem, sternum, stigma/stigmata, stipe, stipule, stolon, style, tail, tarsus, tentacle, tepal, thallus,
    thorax/thoracic, tibia, trunk, tuber, twig, umbel, valve, wing, standard/banner/vexillum,
    colony, ascoma, conidiophore, cystidium, exciple/excipulum, hymenium, hypothecium, paraphysis,
    perithecium, photobiont, pycnidium, opening, swelling, club
  # These belong to the organ before them.
  pieces: >
    acumen, angle, apex/apices/tip, appendage, axis/axes, base, blade/lamina, claw, edge, keel, limb, lobe,
    margin, midrib/midvein/costa, mouth, petiole, petiolule, rib, segment, side, sinus, stalk, surface,
    throat, tube, underside, vein/nerve, venation, wall
  # These belong to the organ or piece before them.
  ornaments: >
    bristle, gland, hair/trichome, hook, indumentum/indument, papilla, pore, prickle, pubescence,
    punctation, puncture, seta, chaeta, sensillum, setula, spine, spot, stripe, tooth/teeth, tubercle, vestiture

# Words before a part that say which one is meant.
positions: >
  abaxial, accessory, adaxial, adult, aerial, algal, anal, anterior, apical, axillary, basal, caudal,
  cauline, central, distal, dorsal, external, fertile, fifth, first, flag, flowering, fore/front, fourth,
  fruiting, hind, immature, inner, intermediate, internal, juvenile, largest, last, lateral, left, longest,
  lower, lowermost/lowest, main, marginal, mature, median, mesal, mid, middle, new, old/older, outer, pectoral,
  pelvic, posterior, primary, proximal, ray, right, second, secondary, shortest, smallest, sterile,
  submarginal, terminal, tertiary, third, ultimate, upper, uppermost, vegetative, ventral, young/younger,
  sixth, seventh, eighth, ninth, tenth, penultimate, back/rear, innermost, outermost, submedian,
  large/larger, small/smaller, long/longer, short/shorter, thick/thicker, thin/thinner

# Sexes, castes and stages. As a heading, one holds until the next.
kinds: >
  male/males/staminate/♂/♂♂/mâle/macho/Männchen, female/females/pistillate/carpellate/♀/♀♀/femelle/hembra/fêmea/Weibchen,
  worker/workers, queen/queens/gyne, soldier/soldiers, larva/larvae, nymph/nymphs, pupa/pupae, tadpole/tadpoles,
  instar/instars, protonymph, deutonymph, tritonymph, macropterous, brachypterous, apterous, alate

# Those that nearly all authors use alike. What a source defines wins.
abbreviations:
  AME: anterior median eye diameter
  ALE: anterior lateral eye diameter
  PME: posterior median eye diameter
  PLE: posterior lateral eye diameter
  DBH: trunk diameter
  SVL: snout-vent length
  dL: dorsal length
  vL: ventral length

# "A to B" takes in whatever lies between them here.
series:
  - filiform, linear, lanceolate, ovate, suborbicular, orbicular
  - filiform, linear, oblanceolate, obovate, suborbicular, orbicular
  - linear, oblong, elliptic, suborbicular, orbicular
  - cylindrical, ellipsoid, subglobose, globose
  - acuminate, acute, subacute, subobtuse, obtuse, rounded, truncate, retuse, emarginate
  - attenuate, cuneate, rounded, truncate, subcordate, cordate
  - entire, subentire, serrulate, serrate
  - entire, subentire, denticulate, dentate
  - entire, subentire, crenulate, crenate
  - glabrous, subglabrous, sparsely hairy, moderately hairy, densely hairy
  - glabrous, subglabrous, sparsely pubescent, moderately pubescent, densely pubescent
  - erect, suberect, ascending, spreading, reflexed
  - erect, suberect, ascending, decumbent, procumbent, prostrate
  - membranous, chartaceous, subcoriaceous, coriaceous
  - white, pink, red
  - yellow, orange, red
  - sessile, subsessile, petiolate
  - herb, subshrub, shrub, tree
  - very small, small, medium, large, very large
  - very short, short, medium, long, very long
  - very low, low, medium, moderate, high, very high
  - absent, sparse, moderate, dense

# Words that say how much, besides those that end in -ly.
degrees: >
  very, somewhat, rather, quite, almost, sub, not, more or less, ±, pale, light, dark, deep, bright,
  mid, dirty, short, long

# Series that come round again. A name is also known by its first three or four letters.
cycles:
  - >
    January/janvier/enero/janeiro/Januar, February/février/febrero/fevereiro/Februar,
    March/mars/marzo/março/März, April/avril/abril, May/mai/mayo/maio, June/juin/junio/junho/Juni,
    July/juillet/julio/julho/Juli, August/août/agosto, September/septembre/septiembre/setembro,
    October/octobre/octubre/outubro/Oktober, November/novembre/noviembre/novembro,
    December/décembre/diciembre/dezembro/Dezember
  - >
    spring/printemps/primavera/Frühling, summer/été/verano/verão/Sommer,
    autumn/fall/automne/otoño/outono/Herbst, winter/hiver/invierno/inverno
