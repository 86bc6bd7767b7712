"""Seeded benchmark inputs, written once into a cache folder as raw arrays and as layers."""

import struct
from pathlib import Path
from typing import Any, Callable, Iterator

import numpy as np
from osgeo import ogr, osr
from scipy.spatial import Delaunay, cKDTree

Array = Any
VARIABLES = 50
SLICES = 50
ogr.UseExceptions()


def waves(points: Array, count: int, random: Any) -> Array:
    """Sums of 8 plane waves at unit variance, plus noise of 0.5, as z-scores."""
    values = np.zeros((len(points), count))
    for column in values.T:
        for _ in range(8):
            column += np.sin(points @ random.normal(0, 8, 2) + random.uniform(0, 2 * np.pi))
    values = values / values.std(axis=0) + random.normal(0, 0.5, values.shape)
    return (values - values.mean(axis=0)) / values.std(axis=0, ddof=1)


def unique_pairs(a: Array, b: Array) -> Array:
    keys = np.unique(np.minimum(a, b).astype(np.int64) << 32 | np.maximum(a, b))
    return np.column_stack([keys >> 32, keys & 0xFFFFFFFF])


def gravity_flows(points: Array, mass: Array, links: int, candidates: int) -> Array:
    """Each unit's strongest gravity links among its nearest candidates."""
    distance, near = (part[:, 1:] for part in cKDTree(points).query(points, candidates + 1))
    best = np.argsort(distance**1.5 / mass[near], axis=1)[:, :links]
    pairs = unique_pairs(
        np.repeat(np.arange(len(points)), links), np.take_along_axis(near, best, 1).ravel()
    )
    a, b = pairs.T
    pull = mass[a] * mass[b] * np.linalg.norm(points[a] - points[b], axis=1) ** -1.5
    return np.column_stack([pairs, pull / np.median(pull)])


def commuting_flows(points: Array, mass: Array, per_unit: int, random: Any) -> Array:
    """Directed counts that reach across the whole map and thin out with distance."""
    rows = []
    for origin, place in enumerate(points):
        pull = mass / (np.linalg.norm(points - place, axis=1) + 0.01) ** 2.5
        chosen = np.argpartition(random.exponential(size=len(points)) / pull, per_unit)[:per_unit]
        counts = 1 + random.poisson(mass[origin] * pull[chosen] / pull.sum())
        rows.append(np.column_stack([np.full(per_unit, origin), chosen, counts]))
    return np.concatenate(rows)


def census_flows(points: Array, mass: Array, random: Any) -> Array:
    """125 rows for each unit: its loop, places of work nearby, and a few anywhere."""
    tree, size, rows = cKDTree(points), len(points), []
    to_town = cKDTree(points[: size // 100]).query(points)[0] * np.sqrt(size)
    people = mass * random.lognormal(0, 1, size) * (0.2 + 4 * np.exp(-to_town / 1.5))
    jobs = people * random.lognormal(0, 0.5, size) / (1 + to_town)
    for first in range(0, size, 5000):
        homes = np.arange(first, min(size, first + 5000))[:, None]
        distance, near = tree.query(points[homes[:, 0]], min(250, size))
        pull = jobs[near] / (distance * np.sqrt(size) + 1) ** 3
        pull[:, 0] += pull.sum(axis=1) / 6
        luck = random.exponential(size=pull.shape) / pull
        luck[:, 0] = 0
        chosen = np.argsort(luck, axis=1)[:, :115]
        pull = np.take_along_axis(pull, chosen, 1)
        counts = 1 + random.poisson(people[homes] * pull / pull.sum(axis=1)[:, None])
        far = random.choice(size, (len(homes), 10), p=jobs / jobs.sum())
        work = np.hstack([np.take_along_axis(near, chosen, 1), far])
        columns = (homes + 0 * work, work, np.hstack([counts, np.ones(far.shape)]))
        rows.append(np.column_stack([column.ravel() for column in columns]))
    return np.concatenate(rows)


def voronoi_cells(mesh: Any, count: int) -> Iterator[Array]:
    a, b, c = (mesh.points[mesh.simplices[:, corner]] for corner in range(3))
    sides = np.stack([b - a, c - a], axis=1)
    centres = a + np.linalg.solve(sides, (sides**2).sum(axis=2)[..., None] / 2)[..., 0]
    owner = mesh.simplices.ravel()
    corner = np.repeat(centres, 3, axis=0)
    offset = corner - mesh.points[owner]
    corner = corner[np.lexsort((np.arctan2(offset[:, 1], offset[:, 0]), owner))]
    ends = np.cumsum(np.bincount(owner))
    for unit in range(count):
        ring = corner[(ends[unit - 1] if unit else 0) : ends[unit]]
        yield np.concatenate([ring, ring[:1]])


def densified(ring: Array) -> Array:
    """About 120 vertices a polygon, which neighbours share only to rounding."""
    steps = np.linspace(0, 1, 20, endpoint=False)[None, :, None]
    inner = ring[:-1, None] * (1 - steps) + ring[1:, None] * steps
    return np.concatenate([inner.reshape(-1, 2), ring[:1]])


def polygon_wkb(ring: Array) -> bytes:
    return struct.pack("<BIII", 1, 3, 1, len(ring)) + bytes(ring.astype("<f8").tobytes())


class Input:
    """`size` units in shuffled order. The shape is one of:

    irregular  Voronoi cells of uniform points     detailed  the same with many vertices
    points     their centres                       degrees   the same in EPSG:4326
    islands    every tenth cell shrunk             dense     with 190 flows from each unit
    grid       squares with constant values        path      one long row of squares
    evolving   with 50 slices of flows             buildings  every cell shrunk
    census     with 125 journeys to work from each unit
    anywhere   with flows to random units          stacked   points at twenty places
    skewed     with lognormal values               hub       one unit touches all
    """

    def __init__(self, cache: Path, shape: str, size: int) -> None:
        self.shape, self.size = shape, size
        self.folder = cache / f"{shape}-{size}"
        self.random = np.random.default_rng(size)
        self.side = size if shape == "path" else int(np.ceil(np.sqrt(size)))
        self.is_lattice = shape in ("grid", "path")
        self.folder.mkdir(parents=True, exist_ok=True)

    def cached(self, name: str, write: Callable[[Path], None]) -> Path:
        path = self.folder / name
        if not path.exists():
            partial = path.with_name("partial-" + name)
            partial.unlink(missing_ok=True)
            write(partial)
            partial.rename(path)
        return path

    def array(self, name: str, columns: int) -> Array:
        return np.fromfile(self.arrays() / f"{name}.f64").reshape(-1, columns)

    def arrays(self) -> Path:
        self.cached("points.f64", self.write_arrays)
        return self.folder

    def mesh(self, points: Array) -> Any:
        # A frame of guard points keeps the outer cells small.
        along = np.linspace(0, 1, self.side)
        low, high = (np.full(self.side, edge) for edge in (-1 / self.side, 1 + 1 / self.side))
        guards = [
            np.column_stack(pair)
            for pair in ((along, low), (along, high), (low, along), (high, along))
        ]
        return Delaunay(np.concatenate([points, *guards]))

    def write_arrays(self, points_path: Path) -> None:
        if self.is_lattice:
            cell = self.random.permutation(self.size)
            points = (np.column_stack([cell % self.side, cell // self.side]) + 0.5) / self.side
            pairs = cKDTree(points).query_pairs(1.5 / self.side, output_type="ndarray")
        else:
            points = self.random.random((self.size, 2))
            triangles = self.mesh(points).simplices
            pairs = unique_pairs(triangles.ravel(), np.roll(triangles, 1, axis=1).ravel())
            pairs = pairs[pairs[:, 1] < self.size]
        values = waves(points, VARIABLES if self.size <= 100_000 else 6, self.random)
        mass = self.random.uniform(500, 1500, self.size).round()
        hubs = mass * np.exp(values[:, 0] / 2)
        if self.shape == "dense":
            flows = commuting_flows(points, hubs, min(190, self.size // 2), self.random)
        elif self.shape == "census":
            flows = census_flows(points, mass, self.random)
        elif self.shape == "anywhere":
            ends = self.random.integers(0, self.size, (4 * self.size, 2))
            flows = np.column_stack([ends, self.random.integers(1, 20, len(ends))])
        else:
            flows = gravity_flows(points, hubs, 6, 20)
        for number in range(SLICES if self.shape == "evolving" else 0):
            hubs = hubs * np.exp(self.random.normal(0, 0.1, self.size))
            commuting_flows(points, hubs, 10, self.random).astype(float).tofile(
                self.folder / f"slice{number}.f64"
            )
        if self.shape == "grid":
            values[:] = 1
        if self.shape == "skewed":
            values = self.random.lognormal(0, 3, values.shape)
        if self.shape == "hub":
            pairs = unique_pairs(*np.vstack([pairs, [(0, at) for at in range(1, self.size)]]).T)
        neighbours = np.column_stack([pairs, np.ones(len(pairs))])
        for name, array in dict(
            neighbours=neighbours, values=values, mass=mass, flows=flows
        ).items():
            array.astype(float).tofile(self.folder / f"{name}.f64")
        points.tofile(points_path)

    def geometries(self) -> Iterator[bytes]:
        points = self.array("points", 2)
        scale, origin = (40, (-20, 20)) if self.shape == "degrees" else (1e5, (4e5, 5e6))
        if self.shape in ("points", "stacked"):
            points = points[np.arange(self.size) % 20] if self.shape == "stacked" else points
            yield from (struct.pack("<BIdd", 1, 1, *point) for point in points * scale + origin)
            return
        if self.is_lattice:
            square = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
            rings = ((np.floor(point * self.side) + square) / self.side for point in points)
            yield from (polygon_wkb(ring * scale + origin) for ring in rings)
            return
        for unit, ring in enumerate(voronoi_cells(self.mesh(points), self.size)):
            if self.shape == "buildings" or (self.shape == "islands" and unit % 10 == 0):
                ring = points[unit] + 0.7 * (ring - points[unit])
            yield polygon_wkb(
                (densified(ring) if self.shape == "detailed" else ring) * scale + origin
            )

    def layer(self, variables: int = 6) -> Path:
        return self.cached(f"units{variables}.gpkg", lambda path: self.write_layer(path, variables))

    def write_layer(self, path: Path, variables: int) -> None:
        crs = osr.SpatialReference()
        crs.ImportFromEPSG(4326 if self.shape == "degrees" else 32632)
        store = ogr.GetDriverByName("GPKG").CreateDataSource(str(path))
        kinds = dict(points=ogr.wkbPoint, stacked=ogr.wkbPoint)
        kinds.update(dict.fromkeys(RealMap.SOURCES, ogr.wkbMultiPolygon))
        kind = kinds.get(self.shape, ogr.wkbPolygon)
        layer = store.CreateLayer("units", crs, kind)
        layer.CreateField(ogr.FieldDefn("id", ogr.OFTInteger))
        for name in ["mass", *(f"v{column}" for column in range(variables))]:
            layer.CreateField(ogr.FieldDefn(name, ogr.OFTReal))
        values = np.fromfile(self.arrays() / "values.f64").reshape(self.size, -1)[:, :variables]
        rows = np.column_stack([np.arange(self.size), self.array("mass", 1), values]).tolist()
        layer.StartTransaction()
        for row, wkb in zip(rows, self.geometries()):
            feature = ogr.Feature(layer.GetLayerDefn())
            for column, value in enumerate(row):
                feature.SetField(column, value)
            feature.SetGeometryDirectly(ogr.CreateGeometryFromWkb(wkb))
            layer.CreateFeature(feature)
        layer.CommitTransaction()

    def flow_table(self) -> Path:
        return self.cached("flows.csv", self.write_flow_table)

    def write_flow_table(self, path: Path) -> None:
        names = [f"slice{n}" for n in range(SLICES)] if self.shape == "evolving" else ["flows"]
        rows = [np.insert(self.array(name, 3), 3, time, axis=1) for time, name in enumerate(names)]
        np.savetxt(
            path,
            np.concatenate(rows),
            "%d,%d,%.8g,%d",
            header="origin,destination,flow,time",
            comments="",
        )


SHARED = Path(__file__).resolve().parents[2] / "shared"


class RealMap(Input):
    """A map of the folder `shared`. What it lacks, attributes or flows, is simulated."""

    SOURCES = {
        "counties": ("regions/nat/units.gpkg", "PO90", "HR90 RD90 PS90 UE90 DV90 MA90", ""),
        "sardinia": ("labour/sardinia.gpkg", "population", "", "labour/sardinia_flows.csv"),
    }

    def features(self) -> list[Any]:
        store = ogr.Open(str(SHARED / self.SOURCES[self.shape][0]))
        return list(store.GetLayer())

    def geometries(self) -> Iterator[bytes]:
        return (bytes(unit.geometry().ExportToWkb()) for unit in self.features())

    def write_arrays(self, points_path: Path) -> None:
        _, people, fields, journeys = self.SOURCES[self.shape]
        units = self.features()
        shapes = [unit.geometry() for unit in units]
        points = np.array([shape.Centroid().GetPoint_2D() for shape in shapes])
        mass = np.array([unit[people] for unit in units], float)
        values = np.array([[unit[name] for name in fields.split()] for unit in units])
        if not fields:
            values = waves(points / np.ptp(points), 6, self.random)
        if journeys:
            flows = np.loadtxt(SHARED / journeys, delimiter=",", skiprows=1)
            rows = {unit["id"]: row for row, unit in enumerate(units)}
            flows = np.array([(rows[a], rows[b], n) for a, b, n in flows if {a, b} <= rows.keys()])
        else:
            flows = gravity_flows(points, mass, 6, 20)
        nearby = cKDTree(points).query(points, 30)[1]
        pairs = unique_pairs(np.repeat(np.arange(self.size), 29), nearby[:, 1:].ravel())
        for name, array in dict(
            neighbours=np.array([(a, b, 1) for a, b in pairs if shapes[a].Intersects(shapes[b])]),
            values=(values - values.mean(axis=0)) / values.std(axis=0, ddof=1),
            mass=mass,
            flows=flows,
        ).items():
            array.astype(float).tofile(self.folder / f"{name}.f64")
        points.tofile(points_path)
