"""What is timed. Upper-case settings are Regio's parameters. `variables` is the number of fields
(usually 6), and `floor` and `ceiling` are shares of the total mass. REGIONS is usually 20."""

from typing import NamedTuple

SIZES = [100, 10_000, 100_000, 1_000_000]
LARGE, MIDDLE, USUAL = SIZES[1:], SIZES[1:3], [100_000]
COUNTRIES = [4000, 40_000]

# Each peer with the largest size at which it is run.
SPECTRAL = {"sklearn-arpack": 100_000, "sklearn-pyamg": 1_000_000}
WARD = {"sklearn-ward": 100_000}
FASTCLUSTER = {"fastcluster": 100_000}
QUICK_FASTCLUSTER = {"fastcluster": 10_000}


class Case(NamedTuple):
    algorithm: str
    settings: str = ""
    sizes: list[int] = USUAL
    shape: str = "irregular"
    peers: dict[str, int] = {}

    @property
    def title(self) -> str:
        words = [
            word.split("=")[0] if word.endswith((".gpkg", ".html")) else word
            for word in self.settings.split()
        ]
        return " ".join(
            [self.algorithm, *words, *[f"({self.shape})"] * (self.shape != "irregular")]
        )


CORE_CASES = [
    Case("scscd", "", LARGE, peers=SPECTRAL),
    Case("scscd", "START=paper", MIDDLE, peers=SPECTRAL),
    Case("scscd", "REGIONS=1000"),
    Case("scscd", "", [8000], "dense"),
    *(
        Case(algorithm, f"{settings} {variant}".strip(), sizes, peers=WARD)
        for variant, sizes in (("", LARGE), ("variables=30", MIDDLE), ("REGIONS=1000", MIDDLE))
        for algorithm, settings in (
            ("skater", ""),
            ("redcap", ""),
            ("redcap", "LINKAGE=average"),
            ("hierarchical", "CONTIGUOUS=true"),
        )
    ),
    *(
        Case("redcap", f"LINKAGE={linkage} {variant}".strip(), sizes, peers=WARD)
        for variant, sizes in (("", MIDDLE), ("variables=30", [10_000]))
        for linkage in ("complete", "single")
    ),
    Case("redcap", "", USUAL, "path"),
    Case("redcap", "", USUAL, "grid"),
    Case("redcap", "", [1000, *MIDDLE], "hub"),
    Case("redcap", "variables=1", MIDDLE, "skewed"),
    Case("flowredcap", "REGIONS=0", MIDDLE, "anywhere"),
    Case("hierarchical", "", MIDDLE, peers=FASTCLUSTER),
    Case("hierarchical", "variables=30", MIDDLE, peers=QUICK_FASTCLUSTER),
    Case("hierarchical", "LINKAGE=single"),
    Case("hierarchical", "LINKAGE=average", [10_000]),
    Case("clustgeo", "ALPHA=0.2", MIDDLE, peers=FASTCLUSTER),
    Case("clustgeo", "ALPHA=0.2 variables=30", [10_000], peers=QUICK_FASTCLUSTER),
    *(
        Case("modularity", "RUNS=1", LARGE, peers={peer: 1_000_000})
        for peer in ("igraph-leiden", "networkit-plm")
    ),
    Case("modularity", "RUNS=1 slices=50", [1000], "evolving", {"leidenalg": 1000}),
    Case("flowredcap", "REGIONS=0", LARGE),
    Case("traveltowork", "REPAIR=false", COUNTRIES, "census"),
    Case("traveltowork", "", COUNTRIES, "census"),
    Case("commutingzones", "REGIONS=0", COUNTRIES, "census"),
    *(
        Case("districts", f"SHAPE=links DEVIATION=1 REGIONS={count}", peers={peer: 100_000})
        for count in (20, 200)
        for peer in ("metis", "kahip")
    ),
    Case("azp", "SEARCH=tabu", [10_000]),
    Case("azp", "SEARCH=greedy", [10_000]),
]

SEARCH_CASES = [
    Case("azp", "", MIDDLE),
    Case("azp", "", [3085], "counties"),
    Case("maxp", "floor=0.0005"),
    *(Case("maxp", f"floor={share}", [3085], "counties") for share in (0.02, 0.004, 0.0004)),
    *(Case("districts", f"DEVIATION=1 REGIONS={count}") for count in (20, 200)),
    Case("districts", "DEVIATION=1 REGIONS=12", [3085], "counties"),
    Case("modularity"),
]

QGIS_CASES = [
    Case("skater", "", SIZES),
    Case("redcap", "", SIZES),
    Case("scscd", "", SIZES),
    Case("modularity", "", SIZES),
    *(
        Case("redcap", "", USUAL, shape)
        for shape in ("detailed", "points", "degrees", "islands", "path")
    ),
    Case("redcap", "variables=50"),
    Case("redcap", "variables=1", USUAL, "skewed"),
    Case("redcap", "NEIGHBOURS=nearest", USUAL, "stacked"),
    Case("flowredcap", "REGIONS=0", USUAL, "anywhere"),
    Case("redcap", "REGIONS=2000"),
    Case("redcap", "LINKAGE=complete"),
    Case("redcap", "LINKAGE=single"),
    Case("redcap", "REGIONS_OUTPUT=regions.gpkg"),
    Case("redcap", "REGIONS=2000 REPORT=report.html"),
    Case("redcap", "REFINE=true"),
    Case("hierarchical"),
    Case("clustgeo", "ALPHA=0.2"),
    Case("clustgeo"),
    Case("azp"),
    Case("azp", "REGIONS=12 floor=0.07917 ceiling=0.0875", [25_000]),
    Case("maxp", "floor=0.0005"),
    Case("redcap", "REGIONS=0"),
    *(Case(algorithm, "REGIONS=0", [3085], "counties") for algorithm in ("redcap", "azp")),
    *(Case("maxp", f"floor={share}", [3085], "counties") for share in (0.02, 0.004, 0.0004)),
    Case("districts", "BALANCE_FIELD=mass DEVIATION=1 REGIONS=12", [3085], "counties"),
    *(
        Case(algorithm, "REGIONS=0", [377], "sardinia")
        for algorithm in ("scscd", "modularity", "flowredcap", "traveltowork")
    ),
    Case("districts", "BALANCE_FIELD=mass DEVIATION=1"),
    Case("districts", "BALANCE_FIELD=mass DEVIATION=1 REGIONS=200"),
    Case("districts", "BALANCE_FIELD=mass DEVIATION=1 REGIONS=1000", [1_000_000]),
    Case("districts", "REGIONS=0 TARGET=750", [350_000], "buildings"),
    Case("flowredcap", "REGIONS=0"),
    Case("traveltowork", "", COUNTRIES, "census"),
    Case("commutingzones", "REGIONS=0", COUNTRIES, "census"),
    Case("scscd", "REGIONS=0"),
    Case("scscd", "", [8000], "dense"),
    Case("modularity", "CONTIGUOUS=true"),
    Case("modularity", "COMBINE=consensus"),
    Case("modularity", "NULL_MODEL=gravity", [20_000]),
    Case("modularity", "NULL_MODEL=radiation", [20_000]),
    Case("modularity", "TIME_FIELD=time", [1000], "evolving"),
    Case("neighbours"),
    Case("gravitynetwork"),
    Case("simulatesar", "CORE_EXPRESSION=mass>1499"),
    Case("correlationnetwork", "variables=50", [1000]),
    Case("simulatenetwork", "NODES=1000 FLOWS_OUTPUT=flows.gpkg", [1000]),
    Case("evaluate", "LABEL_FIELD=mass TRUTH_FIELD=id"),
    Case(
        "comparemethods",
        "skater:SKATER=1.html redcap:REDCAP=2.html clustgeo:ClustGeo=3.html "
        "clustgeo:Regions=out.gpkg",
        [100, 10_000],
    ),
]
