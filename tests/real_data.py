"""The real data sets, by path under data/."""

DELTA_SETS = ["delta/grasses", "delta/ponerini", "delta/cflora", "delta/vide"]
SDD_FILES = [
    f"sdd/{folder}/{name}"
    for folder, names in {
        "cdm": ["SDDImportExportTest.sdd.xml"],
        "diversitydescriptions": [
            "Cicad.sdd11.xml",
            "Cichorieae-DA.sdd.xml",
            "Erythroneura.sdd11.xml",
            "LIAS_Main.sdd11.xml",
        ],
        "eti": ["ETI_rept_amph_key.sdd11.xml", "SDD_reptiles.xml"],
        "frida": ["Val-Rosandra-FRIDA-Key.sdd11.xml"],
        "handwritten": [
            "SDD-Test-AtomizedSciName.sdd11.xml",
            "SDD-Test-DuplicateMembers.sdd11.xml",
            "SDD-Test-IdentificationKey.sdd11.xml",
            "SDD-Test-Lucid.sdd11.xml",
            "SDD-Test-Simple.sdd11.xml",
            "scratchpads-mysdd.sdd",
        ],
        "hazo": ["bunga-test.sdd.xml"],
        "scratchpads": ["milichia_revision-sdd.xml"],
        "xper2": [
            "Xper2-import-export.sdd.xml",
            "ant.sdd.xml",
            "feuillesImagesURL.xml",
            "feuillesSDD.xml",
            "genetta.sdd.xml",
            "merge-1-2.xml",
            "pruningSDD.xml",
            "smallSDD.xml",
            "varanusSDD_RatingExample3_contextual.xml",
        ],
        "xper3": [
            "NV5.xperience.sdd.xml",
            "annotate-12198b52.sdd.xml",
            "corals.sdd.xml",
            "genetta.sdd.xml",
        ],
    }.items()
    for name in names
]
NOT_SDD_1_1 = [
    "sdd/ikeyplus/genetta_identification_key.sdd",
    "sdd/pre-1.1/SDD-Test-Min1.sdd101beta.xml",
]
