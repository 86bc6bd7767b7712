"""Whether the default settings find what was planted. Part of validate.py."""

from collections import defaultdict
from itertools import product
from statistics import mean
from typing import Any, Callable, Sequence

import numpy as np

import planted
from harness import Failure, run
from markdown_table import show


def some(cases: Sequence[Any], draws: int) -> Sequence[Any]:
    """All of them for the usual 100 draws."""
    return cases[: max(1, len(cases) * draws // 100)]


def peers(data: dict[str, Any], base: planted.Map, count: int) -> dict[str, float]:
    from scipy.sparse import coo_matrix
    from sklearn.cluster import AgglomerativeClustering, KMeans
    from sklearn.metrics import adjusted_rand_score
    from sklearn.preprocessing import scale

    features = list(data["INPUT"].getFeatures())
    values = scale([[unit[name] for name in data["FIELDS"]] for unit in features])
    links = coo_matrix((np.ones(len(base.links)), np.transpose(base.links)), (base.size,) * 2)
    means = KMeans(count, n_init=3, random_state=0).fit(np.hstack([values, scale(base.places)]))
    ward = AgglomerativeClustering(count, connectivity=links).fit(values)
    truth = [unit["truth"] for unit in features]
    return {
        "k-means with coordinates": adjusted_rand_score(truth, means.labels_),
        "scikit-learn's Ward": adjusted_rand_score(truth, ward.labels_),
    }


def planted_regions(draws: int) -> None:
    errors: dict[str, dict[Any, list[float]]] = defaultdict(lambda: defaultdict(list))
    spreads = (0.6, 1, 2)
    settings = some(list(product((4, 7, 12, 18, 25), (3, 4, 6, 8))), draws)
    for seed, (spread, (count, fields)) in enumerate(product(spreads, settings)):
        base = planted.base_map(54 if draws > 1 else 12, seed % 3 > 0)
        data = planted.regions(base, count, fields, spread, 1000 + seed)
        untold = run("azp", **data)
        found = untold["REGION_COUNT"]
        scores = {
            **peers(data, base, count),
            "`redcap`": planted.ari(run("redcap", REGIONS=count, **data)),
            "`redcap REFINE=true`": planted.ari(run("redcap", REGIONS=count, REFINE=True, **data)),
            "`azp`, not told the count": planted.ari(untold),
            "share of its counts that are over a quarter off": abs(found - count) <= count / 4,
            "the same, where regions that are alike count as one": (
                0.75 * planted.distinct_regions(base, data) <= found <= 1.25 * count
            ),
        }
        for method, score in scores.items():
            for column in (spread, "all"):
                errors[method][column].append(1 - score)
    show(
        "Planted regions: 1 − ARI, by the spread of the means",
        ["method", *spreads, "all"],
        (
            [
                method,
                *(f"{mean(by[column]):.3f}" for column in (*spreads, "all")),
            ]
            for method, by in errors.items()
        ),
    )


def planted_districts(draws: int) -> None:
    def scores(across: int, mixing: float) -> str:
        cases = [
            planted.commuting(
                planted.base_map(5 * across, irregular), across, mixing, decay, across + decay
            )
            for irregular, decay in some(list(product((False, True), (0, 1, 2))), draws)
        ]
        return f"{mean(planted.ari(run('scscd', **data)) for data in cases):.2f}"

    mixings = (0.05, 0.1, 0.25)
    show(
        "SCSCD, not told the count: ARI, by the share of flow that a border lets through",
        ["districts", *mixings],
        (
            [across**2, *(scores(across, mixing) for mixing in mixings)]
            for across in some((3, 4, 5), draws)
        ),
    )


def feasible_requests(draws: int) -> None:
    def found(seeds: Sequence[int], tolerance: float, units_each: tuple[int, int]) -> str:
        missed, seeds = 0, some(seeds, draws)
        for seed in seeds:
            try:
                run("redcap", **planted.request(seed, tolerance, units_each))
            except Failure:
                missed += 1
        return f"{len(seeds) - missed} of {len(seeds)}"

    show(
        "Requests with a planted valid plan: how many are found",
        ["bounds", "2 to 14 units a region", "15 to 70"],
        (
            [
                f"±{100 * tolerance:g}%",
                found(range(first, first + 100), tolerance, (2, 14)),
                found(range(first + 100, first + 350), tolerance, (15, 70)),
            ]
            for first, tolerance in ((2000, 0.1), (2350, 0.01), (2700, 0.001))
        ),
    )


TABLES: list[Callable[[int], None]] = [planted_regions, planted_districts, feasible_requests]
