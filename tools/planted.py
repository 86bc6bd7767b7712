"""Maps, flows and requests whose right answer is known, for the tests and validate.py."""

import heapq
import math
from functools import cache
from random import Random
from typing import Any, Iterable, Sequence

import numpy as np
from qgis.core import QgsGeometry, QgsPointXY, QgsRectangle

from harness import Result, run
from layers import build, table

Settings = dict[str, Any]


class Map:
    """`side` x `side` squares, or as many Voronoi cells of random points in the same extent."""

    def __init__(self, side: int, irregular: bool) -> None:
        self.side, self.size = side, side * side
        if irregular:
            draw, frame = Random(side), QgsGeometry.fromRect(QgsRectangle(0, 0, side, side))
            points = [
                QgsPointXY(draw.random() * side, draw.random() * side) for _ in range(self.size)
            ]
            cells = QgsGeometry.fromMultiPointXY(points).voronoiDiagram(frame)
            shapes = [cell.intersection(frame) for cell in cells.asGeometryCollection()]
        else:
            corners = (divmod(cell, side) for cell in range(self.size))
            shapes = [QgsGeometry.fromRect(QgsRectangle(x, y, x + 1, y + 1)) for y, x in corners]
        self.wkts = [shape.asWkt() for shape in shapes]
        centres = [shape.centroid().asPoint() for shape in shapes]
        self.places = np.array([(centre.x(), centre.y()) for centre in centres])
        self.links = run("neighbours", INPUT=self.layer(), ID_FIELD="id", NEIGHBOURS="rook").links()

    def layer(self, **columns: Iterable[Any]) -> Any:
        return build("Polygon?crs=EPSG:3857", self.wkts, dict(id=range(self.size), **columns))


@cache
def base_map(side: int, irregular: bool = True) -> Map:
    return Map(side, irregular)


def grown(size: int, links: Iterable[Sequence[int]], count: int, draw: Random) -> list[int]:
    """Regions that spread from random units along links of random length."""
    around: list[list[int]] = [[] for _ in range(size)]
    for a, b in links:
        around[a].append(b)
        around[b].append(a)
    labels = [-1] * size
    queue = [(0.0, unit, label) for label, unit in enumerate(draw.sample(range(size), count))]
    while queue:
        distance, unit, label = heapq.heappop(queue)
        if labels[unit] < 0:
            labels[unit] = label
            for other in around[unit]:
                heapq.heappush(queue, (distance + draw.expovariate(1), other, label))
    return labels


def regions(base: Map, count: int, fields: int, spread: float, seed: int) -> Settings:
    """Each region's means are drawn with this spread, and the noise has a deviation of 1."""
    draw = Random(seed)
    truth = grown(base.size, base.links, count, draw)
    columns = {}
    for field in range(fields):
        means = [draw.gauss(0, spread) for _ in range(count)]
        columns[f"v{field}"] = [draw.gauss(means[label], 1) for label in truth]
    return dict(INPUT=base.layer(truth=truth, **columns), FIELDS=list(columns))


def distinct_regions(base: Map, data: Settings) -> int:
    """How many of the planted regions are left once those are merged that nothing could tell apart.
    Even along their true border they explain less than a well-chosen border does in pure noise."""
    units = list(data["INPUT"].getFeatures())
    values = np.array([[unit[name] for name in data["FIELDS"]] for unit in units])
    truth = np.array([unit["truth"] for unit in units])

    def gain(pair: tuple[int, int]) -> float:
        a, b = (values[truth == label] for label in pair)
        return float(((a.mean(0) - b.mean(0)) ** 2).sum() / (1 / len(a) + 1 / len(b)))

    while pairs := {(a, b) for a, b in truth[np.array(base.links)] if a != b}:
        closest = min(pairs, key=gain)
        # The best of m tries at a sum of squares of noise is about 2 ln m.
        if gain(closest) > 2 * math.log(2 * len(base.links)):
            break
        truth[truth == closest[1]] = closest[0]
    return len(set(truth))


def districts(base: Map, across: int) -> list[int]:
    cells = (base.places * across / base.side).astype(int)
    return [int(x + across * y) for x, y in cells]


def trips(
    base: Map, truth: list[int], mixing: float, decay: float, mass: Any, seed: int
) -> list[Any]:
    """Poisson counts that fall with distance, and by the factor `mixing` at a border."""
    distances = np.linalg.norm(base.places[:, None] - base.places, axis=2).clip(0.7)
    expected = 10 * np.outer(mass, mass) * distances**-decay
    expected *= np.where(np.equal.outer(truth, truth), 1, mixing) * (1 - np.eye(base.size))
    counts = np.random.default_rng(seed).poisson(expected)
    return [(int(a), int(b), int(counts[a, b])) for a, b in np.argwhere(counts)]


def commuting(base: Map, across: int, mixing: float, decay: float, seed: int) -> Settings:
    """`across` x `across` square districts without hubs."""
    truth = districts(base, across)
    mass = np.random.default_rng(seed).lognormal(-0.5, 0.3, base.size)
    flows = table(trips(base, truth, mixing, decay, mass, seed))
    return dict(INPUT=base.layer(truth=truth), ID_FIELD="id", FLOWS=flows)


def request(seed: int, tolerance: float, units_each: tuple[int, int]) -> Settings:
    """Bounds that a planted plan meets. A third of the maps are in up to five parts."""
    draw = Random(seed)
    count = draw.randint(2, 20)
    base = base_map(math.ceil(math.sqrt(count * draw.randint(*units_each))), seed % 2 == 0)
    plan = grown(base.size, base.links, count, draw)
    parts = draw.randint(2, min(count, 5)) if seed % 3 == 0 else 1
    zones = grown(count, ((plan[a], plan[b]) for a, b in base.links), parts, draw)
    skewed = draw.random() < 0.5
    people = [draw.lognormvariate(0, 1) if skewed else draw.uniform(3, 5) for _ in plan]
    factors = [
        1000 * draw.uniform(1 - tolerance, 1 + tolerance) / total
        for total in np.bincount(plan, people)
    ]
    units = base.layer(
        people=[float(size * factors[label]) for size, label in zip(people, plan)],
        zone=[zones[label] for label in plan],
        x=[draw.random() for _ in plan],
    )
    bounds = dict(BOUND_MIN=1000 * (1 - tolerance), BOUND_MAX=1000 * (1 + tolerance))
    return dict(
        INPUT=units, FIELDS="x", REGIONS=count, WITHIN_FIELD="zone", BOUND_FIELD="people", **bounds
    )


def ari(result: Result) -> float:
    return float(
        run("evaluate", INPUT=result.layer(), LABEL_FIELD="region_id", TRUTH_FIELD="truth")["ARI"]
    )
