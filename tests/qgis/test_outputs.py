"""Formats, styles, reports, and what happens when writing goes wrong."""

import resource
import signal
import threading
from html.parser import HTMLParser

import pytest
from qgis.core import (
    QgsProcessingFeatureSourceDefinition,
    QgsRenderContext,
    QgsVectorLayer,
    QgsVectorLayerExporter,
)

import maps
from harness import Failure, Feedback, error, run
from layers import build
from maps import TRIANGLES, lettered, row, table

SPLIT = dict(FIELDS="x", REGIONS=2)


def colours(layer):
    context = QgsRenderContext()
    renderer = layer.renderer().clone()
    renderer.startRender(context, layer.fields())
    found = []
    for feature in layer.getFeatures():
        context.expressionContext().setFeature(feature)
        found.append(renderer.symbolForFeature(feature, context).color().name())
    renderer.stopRender(context)
    return found


@pytest.mark.parametrize("suffix", [".gpkg", ".shp", ".geojson", ".fgb"])
def test_layers_in_and_out_of_files(tmp_path, suffix):
    units = maps.layer(maps.squares(5)[::-1], id=list("éabcd"), median_income=[1, 1, 9, 9, 9])
    options = ["SPATIAL_INDEX=NO"] * (suffix == ".fgb")
    result = run(
        "redcap",
        INPUT=maps.save(units, tmp_path / f"zones à voir{suffix}", *options),
        FIELDS="median_income",
        REGIONS=2,
        OUTPUT=tmp_path / f"résultat 1{suffix}",
        REGIONS_OUTPUT=tmp_path / f"regions{suffix}",
    )
    assert list(zip(result.column("id"), result.column())) == list(zip("éabcd", [2, 2, 1, 1, 1]))
    assert result.column("units", "REGIONS_OUTPUT") == [3, 2]
    assert not list(tmp_path.glob(".regio*"))


def test_points_in_delimited_text_without_a_crs(tmp_path):
    (tmp_path / "points.csv").write_text("id;e;n;x\n1;0;0;1,5\n2;1;0;1\n3;2;0,5;9\n4;3;0;9\n")
    uri = f"{(tmp_path / 'points.csv').as_uri()}?delimiter=;&decimalPoint=,&xField=e&yField=n"
    result = run(
        "skater",
        INPUT=QgsVectorLayer(uri, "points", "delimitedtext"),
        REGIONS_OUTPUT="memory:",
        REPORT=tmp_path / "report.html",
        **SPLIT,
    )
    assert result.groups() == [[1, 2], [3, 4]]
    assert result.column("mean_x", "REGIONS_OUTPUT") == [1.25, 9]


@pytest.mark.parametrize("fids", [[4, 3, 2, 1], [1, 1, 2, 2], list("abcd"), [1, 5, 7, 9]])
def test_a_field_named_fid_survives_a_geopackage(tmp_path, fids):
    result = run("skater", INPUT=row(1, 1, 9, 9, fid=fids), OUTPUT=tmp_path / "out.gpkg", **SPLIT)
    assert (result.column("id"), result.column("fid")) == ([1, 2, 3, 4], fids)


def test_a_layer_can_be_added_to_the_geopackage_of_its_input(tmp_path):
    path = maps.save(row(1, 1, 9, 9), tmp_path / "all.gpkg")
    for _ in range(2):
        run("skater", INPUT=path, OUTPUT=f"ogr:dbname='{path}' table=\"regions\" (geom)", **SPLIT)
    assert QgsVectorLayer(f"{path}|layername=all").featureCount() == 4
    assert len(set(colours(QgsVectorLayer(f"{path}|layername=regions")))) == 2


def test_only_the_selected_features(tmp_path):
    units = row(1, 1, 9, 9, 9)
    context = run("simulatesar").context
    context.temporaryLayerStore().addMapLayer(units)
    units.selectByIds([2, 3, 4])
    result = run(
        "skater",
        context=context,
        INPUT=QgsProcessingFeatureSourceDefinition(units.id(), True),
        REPORT=tmp_path / "report.html",
        **SPLIT,
    )
    assert result.groups() == [[2], [3, 4]]


def test_neighbouring_regions_differ_in_colour_and_null_is_grey(tmp_path):
    units = maps.layer(maps.cells(6, 6), x=[None, *range(35)])
    result = run("skater", INPUT=units, FIELDS="x", REGIONS=35, OUTPUT=tmp_path / "out.gpkg")
    painted = colours(QgsVectorLayer(result["OUTPUT"]))
    assert painted[0] == "#bebebe" and len(set(painted)) > 8
    assert all(painted[a - 1] != painted[b - 1] for a, b in run("neighbours", INPUT=units).links())


@pytest.mark.parametrize("rule", ["queen", "nearest"])
def test_regions_differ_in_colour_across_a_parent_border(rule):
    units = maps.layer(maps.cells(6, 6), x=range(36), parent=range(36))
    settings = dict(WITHIN_FIELD="parent", NEIGHBOURS=rule, NEIGHBOUR_COUNT=1)
    painted = colours(run("skater", INPUT=units, FIELDS="x", REGIONS=36, **settings).layer())
    assert all(painted[a - 1] != painted[b - 1] for a, b in run("neighbours", INPUT=units).links())


def test_thousands_of_regions_keep_their_colours():
    grid = run("simulatesar", LAYOUT="custom", ROWS=2, COLUMNS=2600, CORES="0,0").layer()
    painted = colours(run("skater", INPUT=grid, FIELDS="value", REGIONS=5200).layer())
    assert all(a != b for a, b in zip(painted, painted[1:2600])) and "#bebebe" not in painted


def test_bridges_stand_out_and_flows_have_widths(tmp_path):
    links = run("neighbours", INPUT=row(1, 1, detached=[1]), OUTPUT=tmp_path / "links.gpkg")
    assert len(set(colours(QgsVectorLayer(links["OUTPUT"])))) == 2
    flows = run(
        "gravitynetwork", INPUT=row(1, 2, 3), MASS_FIELD="x", OUTPUT=tmp_path / "flows.gpkg"
    )
    layer = QgsVectorLayer(flows["OUTPUT"])
    assert layer.renderer().usedAttributes(QgsRenderContext()) == {"flow"}


def test_dissolved_regions_of_flows():
    flows = table(TRIANGLES + [("a", "a", 2), ("d", "a", 0.5)])
    result = run(
        "flowredcap",
        INPUT=lettered(6, people=[1, 2, 3, 4, 5, 6]),
        ID_FIELD="id",
        FLOWS=flows,
        BOUND_FIELD="people",
        REGIONS_OUTPUT="memory:",
        REGION_FLOWS_OUTPUT="memory:",
    )
    assert result.rows("REGIONS_OUTPUT")[0] == pytest.approx(
        dict(
            region_id=1,
            units=3,
            sum_people=6,
            internal_flow=5,
            origin_containment=5 / 6,
            destination_containment=5 / 5.5,
            strongest_unit="c",
            compactness=0.589048622,
            pieces=1,
        )
    )
    assert result.column("flow", "REGION_FLOWS_OUTPUT") == [5, 1, 0.5, 3]


def test_evaluate_a_plan_made_by_hand():
    units = row(1, 3, 5, 7, 9, plan=["n", "s", "n", "s", None], other=[1, 2, 1, 2, 2])
    result = run(
        "evaluate",
        INPUT=units,
        LABEL_FIELD="plan",
        TRUTH_FIELD="other",
        FIELDS="x",
        SCALING="none",
        REGIONS_OUTPUT="memory:",
    )
    assert [
        result[key] for key in ("NMI", "VI", "ARI", "F1", "FRAGMENTS", "UNLABELLED", "WITHIN_SS")
    ] == [1, 0, 1, 1, 2, 1, 16]
    assert result.column("label", "REGIONS_OUTPUT") == ["n", "s"]


def test_what_users_wrote_stays_text_and_the_command_repeats_the_run(tmp_path, command_line):
    name = "<img src=x onerror=alert(1)> '%1' $HOME"
    units = maps.layer(maps.squares(5), id=["</li><script>", *"abcd"], x=[None, 1, 1, 9, 9])
    units.dataProvider().renameAttributes({1: name})
    units.updateFields()
    first = run(
        "redcap",
        INPUT=maps.save(units, tmp_path / "it's.gpkg"),
        ID_FIELD="id",
        FIELDS=[name],
        REGIONS=2,
        FIELD_NAME='a"b',
        REPORT=tmp_path / "report.html",
        OUTPUT=tmp_path / "out.gpkg",
    )
    assert len(set(colours(QgsVectorLayer(first["OUTPUT"])))) == 3
    texts, tags, parser = [], [], HTMLParser()
    parser.handle_data, parser.handle_starttag = texts.append, lambda *tag: tags.append(tag)
    parser.feed((tmp_path / "report.html").read_text())
    assert f"mean_{name}" in texts and any("</li><script>" in text for text in texts)
    assert not [tag for tag, attributes in tags if tag == "script" or "onerror" in dict(attributes)]

    (tmp_path / "out.gpkg").unlink()
    command = next(text for text in texts if text.startswith("qgis_process"))
    done = command_line.call(
        ["bash", "-c", command.replace("qgis_process", command_line.command("", {})[0], 1)]
    )
    assert done.returncode == 0, done.stderr
    assert [f['a"b'] for f in QgsVectorLayer(first["OUTPUT"]).getFeatures()][1:] == [1, 1, 2, 2]


def test_bad_places_are_refused_before_any_work(tmp_path):
    units = dict(INPUT=row(1, 1, 9, 9), **SPLIT)
    assert "does not exist" in error("skater", OUTPUT=tmp_path / "no" / "out.gpkg", **units)
    assert "cannot be written" in error("skater", OUTPUT="/proc/out.gpkg", **units)
    same = tmp_path / "out.gpkg"
    assert "would overwrite OUTPUT" in error("skater", OUTPUT=same, REGIONS_OUTPUT=same, **units)
    assert not list(tmp_path.iterdir())


def limited(kind, amount):
    def apply():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(kind, (amount, amount))

    return apply


@pytest.mark.parametrize("suffix", [".gpkg", ".shp", ".csv", ".geojson", ".fgb"])
def test_running_out_of_space_is_an_error_and_leaves_nothing(tmp_path, command_line, suffix):
    grid = dict(LAYOUT="custom", ROWS=400, COLUMNS=200, OUTPUT=tmp_path / f"grid{suffix}")
    done = command_line.call(
        command_line.command("simulatesar", grid),
        preexec_fn=limited(resource.RLIMIT_FSIZE, 1_500_000),
    )
    assert done.returncode == 1 and "OUTPUT" in done.stderr and not list(tmp_path.iterdir())


def test_under_a_memory_cap_limits_refuse_and_exhaustion_is_a_message(tmp_path, command_line):
    def message(side):
        path = run(
            "simulatesar",
            LAYOUT="custom",
            ROWS=side,
            COLUMNS=side,
            OUTPUT=tmp_path / f"{side}.gpkg",
        )["OUTPUT"]
        settings = dict(INPUT=path, FIELDS="value", LINKAGE="average", OUTPUT=tmp_path / "out.gpkg")
        done = command_line.call(
            command_line.command("hierarchical", settings),
            timeout=60,
            preexec_fn=limited(resource.RLIMIT_DATA, 2 << 30),
        )
        assert done.returncode == 1
        return done.stderr

    assert "not enough memory" in message(170)
    assert "limit is 30000 units" in message(180)


@pytest.mark.parametrize("name", ["azp", "maxp"])
def test_a_search_of_hours_stops_when_cancelled(name):
    grid = run("simulatesar", LAYOUT="custom", ROWS=100, COLUMNS=100).layer()
    feedback = Feedback()
    threading.Timer(0.5, feedback.cancel).start()
    with pytest.raises(Failure, match="Cancelled"):
        run(name, feedback, INPUT=grid, FIELDS="value", MIN_UNITS=7, EFFORT=1000)


def test_postgis_in_and_out(postgis, tmp_path):
    def uri(name):
        return f'{postgis.connection} key=\'id\' table="public"."{name}" (geom)'

    source = row(1, 1, 9, 9)
    assert (
        QgsVectorLayerExporter.exportLayer(source, uri("units"), "postgres", source.crs())[0] == 0
    )
    units = dict(INPUT=QgsVectorLayer(uri("units"), "units", "postgres"), **SPLIT)
    run("skater", OUTPUT=f"postgis:{uri('regions')}", REPORT=tmp_path / "report.html", **units)
    written = QgsVectorLayer(uri("regions"), "regions", "postgres")
    assert sorted((f["id"], f["region_id"]) for f in written.getFeatures()) == [
        (1, 1),
        (2, 1),
        (3, 2),
        (4, 2),
    ]
    assert "secret" not in (tmp_path / "report.html").read_text()
    assert "would overwrite INPUT" in error("skater", OUTPUT=f"postgis:{uri('units')}", **units)

    feedback = Feedback()
    feedback.progressChanged.connect(lambda percent: percent >= 75 and feedback.cancel())
    with pytest.raises(Failure, match="Cancelled"):
        run("skater", feedback, OUTPUT=f"postgis:{uri('unfinished')}", **units)
    assert not QgsVectorLayer(uri("unfinished"), "unfinished", "postgres").isValid()


@pytest.mark.parametrize(
    "wkt",
    [
        "Polygon ((0 0, 9 0, 9 9, 0 0),(5 1, 8 1, 8 4, 5 1))",
        "MultiPolygon (((0 0, 9 0, 9 9, 0 0),(5 1, 8 1, 8 4, 5 1)),((0 5, 1 5, 1 6, 0 5)))",
        "MultiPolygon (((0 0, 9 0, 9 9, 0 0)))",
        "Polygon ((0 0, 9 0, 9 9, 0.1 0))",
        "PolygonZ ((0 0 1, 9 0 2, 9 9 3, 0 0 1))",
        "CurvePolygon (CircularString (0 0, 4 4, 8 0, 4 -4, 0 0))",
    ],
)
def test_geometry_is_copied_to_the_last_byte(wkt):
    units = build(wkt.split()[0] + "?crs=EPSG:3857", [wkt, wkt], dict(x=[1, 2]))
    copies = run("skater", INPUT=units, FIELDS="x", REGIONS=1).layer()
    given, written = (
        [at.geometry().asWkb() for at in own.getFeatures()] for own in (units, copies)
    )
    assert written == given
