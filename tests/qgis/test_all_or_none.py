"""Stops a run at each step, for every kind of destination, and compares before and after."""

import itertools
import shutil
import signal
import sqlite3
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from osgeo import ogr
from qgis.core import QgsVectorLayer, QgsVectorLayerExporter

import maps
from harness import Failure, Feedback, error, run
from maps import appending, row

SCHEMAS = (f"case{number}" for number in itertools.count())
FILES = {"file": "out.geojson", "shapefile": "out.shp", "geopackage": "out.gpkg"}
DATABASES = {"table": "all.gpkg", "filegdb": "all.gdb", "spatialite": "all.sqlite"}


def job(**outputs):
    return dict(INPUT=row(1, 1, 9, 9), FIELDS="x", REGIONS=2, **outputs)


def dump(path):
    """A database changes its bytes even in a transaction that is rolled back."""
    if path.suffix not in (".gpkg", ".sqlite"):
        return path.read_bytes() if path.is_file() else None
    dataset = ogr.Open(str(path))
    rows = dataset.ExecuteSQL("select name, sql from sqlite_master order by name")
    schema = [(row["name"], row["sql"]) for row in rows]
    dataset.ReleaseResultSet(rows)
    return schema, {layer.GetName(): [f.ExportToJson() for f in layer] for layer in dataset}


class Site:
    """A destination. Unless it is new, it holds an old result and, where it can, roads."""

    def __init__(self, kind, state, folder, request):
        self.folder, self.server = folder, None
        old = row(7, 7, 7, region_id=[5, 5, 5])
        if kind == "postgis":
            self.server, self.schema = request.getfixturevalue("postgis"), next(SCHEMAS)
            self.server.sql(f"create schema {self.schema}")
            self.value = "postgres://" + self.server.table(self.schema, "regions")
            for name in ("regions", "roads") * (state != "new"):
                table = self.server.table(self.schema, name)
                assert QgsVectorLayerExporter.exportLayer(old, table, "postgres", old.crs())[0] == 0
        elif kind in FILES:
            self.value = str(folder / FILES[kind])
            if state != "new":
                maps.save(old, folder / FILES[kind])
        else:
            path = folder / DATABASES[kind]
            prefix = "spatialite://" if kind == "spatialite" else "ogr:"
            self.value = f"{prefix}dbname='{path}' table=\"regions\" (geom)"
            for name in ("roads", "regions") * (state != "new"):
                maps.save(old, path, layer=name)
        if state == "append":
            self.value = appending(self.value, "x", "region_id")
        self.labels = [1, 1, 2, 2] + [5, 5, 5] * (state == "append")

    def contents(self):
        files = {str(path): dump(path) for path in self.folder.rglob("*")}
        return files, self.server and self.server.contents(self.schema)


@pytest.fixture(
    params=itertools.product([*FILES, *DATABASES, "postgis"], ["new", "existing", "append"]),
    ids="-".join,
)
def site(request, tmp_path):
    return Site(*request.param, tmp_path, request)


def outputs(site):
    """Others that sort before and after it, one of them old."""
    (site.folder / "a.html").write_text("an earlier report")
    return dict(
        OUTPUT=site.value, REPORT=site.folder / "a.html", REGIONS_OUTPUT=site.folder / "z.shp"
    )


def at_step(number, action):
    """Feedback that acts on the given report of progress, counted from the start of writing."""
    feedback, steps = Feedback(), itertools.count()
    feedback.acted = False

    def hear(percent):
        if percent >= 42 and next(steps) == number:
            feedback.acted = True
            action(feedback)

    feedback.progressChanged.connect(hear)
    return feedback


def test_cancelling_at_any_step_changes_nothing_and_the_whole_run_changes_only_its_own(site):
    settings = job(**outputs(site))
    before = site.contents()
    for step in itertools.count():
        feedback = at_step(step, Feedback.cancel)
        try:
            result = run("skater", feedback, **settings)
            break
        except Failure as failure:
            assert "Cancelled" in str(failure) and site.contents() == before, step
    assert step >= 6 and not feedback.acted

    assert sorted(result.column()) == site.labels
    assert not list(site.folder.glob(".regio*"))
    files, tables = site.contents()
    for path, content in before[0].items():
        if path.endswith(("all.gpkg", "all.sqlite")):
            assert files[path][1]["roads"] == content[1]["roads"]
        if path.endswith("all.gdb"):
            assert QgsVectorLayer(f"{path}|layername=roads").featureCount() == 3
    if site.server:
        assert tables.get("roads") == before[1].get("roads") and set(tables) <= {"roads", "regions"}


def test_a_failure_of_another_output_at_any_step_changes_nothing(site):
    settings = job(**outputs(site))
    before = site.contents()
    obstacle = site.folder / "z.shp"
    for step in itertools.count():
        try:
            run("skater", at_step(step, lambda _: obstacle.mkdir()), **settings)
            break
        except Failure as failure:
            obstacle.rmdir()
            assert "REGIONS_OUTPUT" in str(failure) and site.contents() == before, step
    assert step >= 4


def test_a_last_move_that_fails_takes_back_those_before_it(site):
    def lose_the_last_output(percent):
        if percent == 100:
            shutil.rmtree(next(site.folder.glob(".regio*/*/z.shp")).parent)

    settings = job(**outputs(site))
    before = site.contents()
    feedback = Feedback()
    feedback.progressChanged.connect(lose_the_last_output)
    with pytest.raises(Failure, match="vanished"):
        run("skater", feedback, **settings)
    assert site.contents() == before


def test_a_database_that_another_program_holds_stops_every_output(request, tmp_path):
    site = Site("table", "existing", tmp_path, request)
    locked = maps.save(row(1), tmp_path / "locked.gpkg", layer="roads")
    settings = job(**outputs(site), SWEEP_OUTPUT=f"{locked}|layername=sweep")
    before = site.contents()
    reader = sqlite3.connect(locked)
    reader.execute("begin")
    reader.execute("select * from roads").fetchall()
    assert "locked" in error("skater", **settings).split(".gpkg")[1]
    reader.close()
    assert site.contents() == before


@pytest.mark.parametrize("kind", DATABASES)
def test_cancelling_midway_through_a_long_table_changes_nothing(kind, request, tmp_path):
    site = Site(kind, "existing", tmp_path, request)
    before = site.contents()
    feedback = Feedback()
    feedback.progressChanged.connect(lambda percent: percent > 94.8 and feedback.cancel())
    with pytest.raises(Failure, match="Cancelled"):
        run("simulatesar", feedback, LAYOUT="custom", ROWS=80, COLUMNS=80, OUTPUT=site.value)
    assert feedback.progress() < 97 and site.contents() == before


def test_a_table_that_a_view_needs_stays_with_the_view(request, tmp_path):
    site = Site("postgis", "existing", tmp_path, request)
    site.server.sql(f"create view {site.schema}.shown as table {site.schema}.regions")
    settings = job(**outputs(site))
    before = site.contents()
    assert "depend" in error("skater", **settings)
    assert site.contents() == before and len(site.server.sql(f"table {site.schema}.shown")) == 3


def test_the_next_run_clears_away_what_a_killed_one_left(request, tmp_path, command_line):
    site = Site("postgis", "existing", tmp_path, request)
    before = site.server.contents(site.schema)
    grid = dict(LAYOUT="custom", ROWS=400, COLUMNS=400)
    for output, begun in (
        (tmp_path / "grid.gpkg", lambda: list(tmp_path.glob(".regio*/1/*"))),
        (
            site.value,
            lambda: site.server.sql("select 1 from pg_tables where tablename like 'regio_s%'"),
        ),
    ):
        command = command_line.command("simulatesar", dict(grid, OUTPUT=output))
        process = subprocess.Popen(command, env=command_line.environment, stdout=subprocess.PIPE)
        while not begun():
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGKILL)
        process.communicate()
    assert site.server.contents(site.schema)["regions"] == before["regions"]
    run("skater", **job(OUTPUT=site.value, REPORT=tmp_path / "report.html"))
    assert [path.name for path in tmp_path.iterdir()] == ["report.html"]
    assert sorted(site.contents()[1]) == ["regions", "roads"]


def test_two_runs_add_their_tables_to_one_new_geopackage(tmp_path):
    together = threading.Barrier(2)

    def write(name):
        feedback = at_step(0, lambda _: together.wait(30))
        run("skater", feedback, **job(OUTPUT=f"ogr:dbname='{tmp_path}/p.gpkg' table=\"{name}\""))

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(write, ["one", "two"]))
    for name in ("one", "two"):
        assert QgsVectorLayer(f"{tmp_path}/p.gpkg|layername={name}").featureCount() == 4


@pytest.mark.parametrize("access", ["rw", "ro"])
def test_a_file_that_cannot_be_renamed_is_overwritten_or_all_stays(access, tmp_path, command_line):
    """A mount point refuses as a file does that is open on Windows."""
    unshare = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*unshare, "true"]).returncode != 0:
        pytest.skip("This system has no private mounts.")
    source = maps.save(row(1, 1, 9, 9), tmp_path / "in.gpkg")
    site = Site("shapefile", "existing", tmp_path, None)
    before = site.contents()
    hold = f'mount --bind out.dbf out.dbf; mount --bind -o {access} out.shx out.shx; exec "$@"'
    command = command_line.command("skater", dict(job(OUTPUT=site.value), INPUT=source))
    done = command_line.call([*unshare, "sh", "-ec", hold, "sh", *command], cwd=tmp_path)
    if access == "ro":
        assert done.returncode == 1 and "out.shx" in done.stderr and site.contents() == before
    else:
        units = QgsVectorLayer(site.value).getFeatures()
        assert sorted(unit["region_id"] for unit in units) == site.labels
        assert not list(tmp_path.glob(".regio*"))
