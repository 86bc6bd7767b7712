"""The default settings find what was planted, and what is feasible."""

import random
from statistics import mean

import pytest

import maps
import planted
from harness import error, run

COUNTED = ["skater", "redcap", "azp", "hierarchical", "clustgeo"]


def quickly(name, **settings):
    return run(name, **settings, **dict(EFFORT=0.05) if name in ("azp", "maxp") else {})


def test_the_searches_recover_planted_regions_better_than_their_tree():
    errors = []
    for seed, count in enumerate((4, 6, 9, 12)):
        data = planted.regions(planted.base_map(30, seed % 2 == 0), count, 5, 0.8, seed)
        found = (
            run("redcap", REGIONS=count, **data),
            run("redcap", REGIONS=count, REFINE=True, **data),
            quickly("azp", **data),
        )
        errors.append([1 - planted.ari(result) for result in found])
    tree, refined, searched = map(mean, zip(*errors))
    assert refined < tree and searched <= tree / 2


@pytest.mark.parametrize("name", COUNTED)
@pytest.mark.parametrize("count", [3, 12, 40])
def test_the_count_is_the_planted_one(name, count):
    found = quickly(name, **planted.regions(planted.base_map(30), count, 6, 2, count))
    assert abs(found["REGION_COUNT"] - count) <= count / 4


@pytest.mark.parametrize("count, fields", [(4, 8), (7, 6), (12, 4), (16, 4)])
def test_weak_regions_are_neither_split_nor_merged(count, fields):
    base = planted.base_map(45)
    data = planted.regions(base, count, fields, 0.6, count)
    found = run("redcap", **data)["REGION_COUNT"]
    assert 0.75 * planted.distinct_regions(base, data) <= found <= 1.25 * count


@pytest.mark.parametrize("name", COUNTED)
@pytest.mark.parametrize("kind", ["gauss", "lognormvariate"])
def test_noise_has_no_regions(name, kind):
    base, draw = planted.base_map(20), getattr(random.Random(1), kind)
    units = base.layer(**{field: [draw(0, 1) for _ in range(base.size)] for field in "abc"})
    found = quickly(name, INPUT=units, FIELDS="a;b;c")
    assert "there are no regions" in found.warnings
    assert found["REGION_COUNT"] == 1 or name in ("hierarchical", "clustgeo")


@pytest.mark.parametrize("seed", range(10))
def test_outliers_side_by_side_make_no_regions(seed):
    base, draw = planted.base_map(20), random.Random(seed).lognormvariate
    units = base.layer(**{field: [draw(0, 1) for _ in range(base.size)] for field in "abc"})
    assert run("redcap", INPUT=units, FIELDS="a;b;c")["REGION_COUNT"] == 1


def test_one_evenly_spread_field_of_noise_makes_no_regions():
    base, draw = planted.base_map(12, False), random.Random(6)
    for _ in range(15):
        units = base.layer(x=[draw.random() for _ in range(base.size)])
        assert run("redcap", INPUT=units, FIELDS="x")["REGION_COUNT"] == 1


def test_smooth_data_gets_a_useful_count_and_says_so():
    base, draw = planted.base_map(30), random.Random(2)
    columns = {
        name: [float(place[at]) + draw.gauss(0, 0.5) for place in base.places]
        for at, name in enumerate("xy")
    }
    data = dict(INPUT=base.layer(**columns), FIELDS="x;y")
    found = run("redcap", **data)
    assert 4 <= found["REGION_COUNT"] <= 12 and "no natural number" in found.log
    assert "highest pseudo_f" in run("redcap", COUNT_RULE="pseudof", **data).log


def test_types_need_not_lie_together():
    base, draw = planted.base_map(20), random.Random(3)
    units = base.layer(x=[draw.gauss(10 * draw.randrange(5), 1) for _ in range(base.size)])
    assert run("hierarchical", INPUT=units, FIELDS="x")["REGION_COUNT"] == 5


@pytest.mark.parametrize("name, settings", [("azp", {}), ("redcap", dict(REFINE=True))])
def test_a_search_hangs_no_region_on_a_corner(name, settings):
    data = dict(INPUT=maps.layer(maps.cells(2, 2), x=[0, 9, 9, 0]), FIELDS="x", REGIONS=2)
    assert [1, 4] not in run(name, **data, **settings).groups()
    assert [1, 4] in run(name, **data, **settings, **maps.PLAIN_SQUARES).groups()


@pytest.mark.parametrize("zones", [None, "zone"])
def test_compactness_shapes_hundreds_of_regions(zones):
    base, draw = planted.base_map(40, False), random.Random(4)
    units = base.layer(x=[draw.random() for _ in range(base.size)], zone=planted.districts(base, 2))
    data = dict(INPUT=units, FIELDS="x", MIN_UNITS=7, WITHIN_FIELD=zones, REGIONS_OUTPUT="memory:")
    loose, usual, tight = (quickly("maxp", COMPACTNESS=weight, **data) for weight in (0, None, 1))
    assert loose["REGION_COUNT"] == tight["REGION_COUNT"] > 200
    shapes = [
        mean(found.column("compactness", "REGIONS_OUTPUT")) for found in (loose, usual, tight)
    ]
    assert shapes == sorted(shapes) and shapes[2] > 1.25 * shapes[0]
    assert loose["EXPLAINED"] > tight["EXPLAINED"] + 0.1


@pytest.mark.parametrize(
    "name, settings",
    [("azp", dict(REGIONS=5, EFFORT=0.003)), ("maxp", dict(MIN_UNITS=24, EFFORT=0.02))],
)
def test_several_runs_keep_the_best_and_say_which_units_are_settled(name, settings):
    base, draw = planted.base_map(12, False), random.Random(5)
    units = base.layer(
        x=[50 + draw.random() / 100 if unit < 24 else draw.gauss(0, 1) for unit in range(144)]
    )
    data = dict(INPUT=units, FIELDS="x", COMPACTNESS=0, **settings)
    one, several = run(name, **data), run(name, RUNS=5, **data)
    assert "stability" not in one.rows()[0] and several["WITHIN_SS"] <= one["WITHIN_SS"]
    stability = several.column("stability")
    assert mean(stability[:24]) > 0.95 > mean(stability[24:]) > 0


@pytest.mark.parametrize("name", ["skater", "redcap", "azp"])
def test_parts_get_the_regions_that_they_need(name):
    people = [60] * 3 + [10] * 40
    units = maps.row(*range(43), people=people, province=["town"] * 3 + ["country"] * 40)
    bounds = dict(BOUND_FIELD="people", BOUND_MAX=100, WITHIN_FIELD="province")
    found = quickly(name, INPUT=units, FIELDS="x", REGIONS=7, **bounds)
    assert sorted(map(len, found.groups())) == [1, 1, 1, 10, 10, 10, 10]


@pytest.mark.parametrize("seed", range(3))
def test_four_regions_of_400_tracts_within_a_thousandth(seed):
    base, draw = planted.base_map(20), random.Random(seed)
    people = [draw.randint(3000, 5000) for _ in range(400)]
    units = base.layer(people=people, x=[draw.random() for _ in people])
    bounds = dict(BOUND_MIN=0.999 * sum(people) / 4, BOUND_MAX=1.001 * sum(people) / 4)
    found = quickly(
        "azp",
        INPUT=units,
        FIELDS="x",
        REGIONS=4,
        BOUND_FIELD="people",
        REGIONS_OUTPUT="memory:",
        **bounds,
    )
    assert all(
        abs(4 * total / sum(people) - 1) <= 0.001
        for total in found.column("sum_people", "REGIONS_OUTPUT")
    )


@pytest.mark.parametrize("tolerance, units_each", [(0.01, (2, 14)), (0.001, (15, 40))])
def test_requests_with_a_planted_plan_are_met(tolerance, units_each):
    for seed in range(5000, 5012):
        settings = planted.request(seed, tolerance, units_each)
        assert run("redcap", **settings)["REGION_COUNT"] == settings["REGIONS"]


def test_every_part_below_a_floor_is_listed_and_can_be_kept():
    zones = [f"z{unit}" if unit < 7 else "big" for unit in range(15)]
    units = maps.row(
        *range(15), people=[unit + 1 if unit < 7 else 10 for unit in range(15)], zone=zones
    )
    data = dict(INPUT=units, FIELDS="x", BOUND_FIELD="people", BOUND_MIN=20, WITHIN_FIELD="zone")
    message = error("maxp", **data)
    for unit in range(7):
        facts = f"has {unit + 1} of 'people' and needs 20, which is {19 - unit} more"
        assert f"'z{unit}' (feature {unit + 1}) {facts}" in message
    assert "SHORT_PARTS=keep" in message and "'big'" not in message
    kept = quickly("maxp", SHORT_PARTS="keep", REGIONS_OUTPUT="memory:", **data)
    assert kept.column("below_floor") == [1] * 7 + [0] * 8
    sums = sorted((row["sum_people"], row["below_floor"]) for row in kept.rows("REGIONS_OUTPUT"))
    assert sums == [(unit + 1, 1) for unit in range(7)] + [(20, 0)] * 4
