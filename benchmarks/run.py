"""Times every algorithm through the core, qgis_process and a model, beside the peers and beside
native:savefeatures, and prints Markdown tables. run.sh sets everything up and calls it."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Optional

from cases import CORE_CASES, QGIS_CASES, SEARCH_CASES, SIZES, Case
from command_line import BUILD, PLUGINS, CommandLine
from desktop import in_desktop
from inputs import SHARED, Input, RealMap


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    quality: float = 0


def measure(command: list[Any], environment: dict[str, str], self_timed: bool = False) -> Timing:
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%M", "-o", peak.name, *map(str, command)],
            env=environment,
            capture_output=True,
            text=True,
        )
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            sys.exit(f"{command} failed:\n{done.stderr}")
        own = json.loads(done.stdout) if self_timed else {}
        return Timing(own.get("seconds", seconds), int(peak.read()) / 1024, own.get("quality", 0))


def line(*cells: Any) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


class Benchmark:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options, self.scratch = options, scratch
        self.qgis = CommandLine(PLUGINS, scratch / "profile")

    def chosen(self, cases: list[Case]) -> list[tuple[Case, Input]]:
        return [
            (case, kind(self.options.cache, case.shape, size))
            for case in cases
            for kind in [RealMap if case.shape in RealMap.SOURCES else Input]
            for size in case.sizes
            if (kind is Input or SHARED.exists())
            and re.search(self.options.only, case.title)
            and (size in self.options.sizes or size not in SIZES)
        ]

    @cache
    def on_arrays(self, program: tuple[Any, ...], folder: Path, name: str, settings: str) -> Timing:
        """Quick runs are repeated, and the fastest counts."""
        environment = {key: value for key, value in os.environ.items() if "OPENBLAS" not in key}
        command = [*program, folder, name, *settings.split()]
        first = measure(command, environment, True)
        return min(
            [first]
            + [measure(command, environment, True) for _ in range(2 * (first.seconds < 0.5))]
        )

    def fastest_peer(self, case: Case, data: Input) -> Optional[tuple[Timing, str]]:
        if self.options.peers is None:
            return None
        program = (self.options.peers, Path(__file__).with_name("peers.py"))
        settings = " ".join(
            s
            for s in case.settings.lower().split()
            if s.startswith(("regions", "variables", "slices"))
        )
        return min(
            (
                (self.on_arrays(program, data.arrays(), peer, settings), peer)
                for peer, largest in case.peers.items()
                if data.size <= largest
            ),
            default=None,
        )

    def core(self) -> None:
        line(
            "case",
            "units",
            "seconds",
            "MiB",
            "quality",
            "fastest peer",
            "its seconds",
            "its quality",
            "speed-up",
        )
        line(*["---"] * 9)
        for case, data in self.chosen(CORE_CASES):
            own = self.on_arrays(
                (BUILD / "benchmarks/core_driver",),
                data.arrays(),
                case.algorithm,
                case.settings.lower(),
            )
            peer = self.fastest_peer(case, data)
            rival = (
                [
                    peer[1],
                    f"{peer[0].seconds:.3g}",
                    f"{peer[0].quality:.4f}",
                    f"{peer[0].seconds / own.seconds:.1f}",
                ]
                if peer
                else [""] * 4
            )
            line(
                case.title,
                f"{data.size:,}",
                f"{own.seconds:.3g}",
                f"{own.megabytes:.0f}",
                f"{own.quality:.4f}",
                *rival,
            )

    def threads(self) -> None:
        line("case", "units", "seconds on one core", "speed-up on all", "longest chain")
        line(*["---"] * 5)
        for case, data in self.chosen(SEARCH_CASES):
            arguments: list[Any] = [data.arrays(), case.algorithm, *case.settings.lower().split()]
            done = subprocess.run(
                [BUILD / "benchmarks/core_chain", *arguments], capture_output=True, check=True
            )
            alone = json.loads(done.stdout)
            together = measure([BUILD / "benchmarks/core_driver", *arguments], {}, True)
            assert together.quality == alone["quality"]
            line(
                case.title,
                f"{data.size:,}",
                f"{alone['seconds']:.2f}",
                f"{alone['seconds'] / together.seconds:.2f}",
                f"{1 - float(done.stderr) / alone['seconds']:.0%}",
            )

    def process(self, name: str, parameters: dict[str, Any]) -> Timing:
        return measure(self.qgis.command(name, parameters), self.qgis.environment)

    @cache
    def copying(self, layer: Path) -> float:
        return self.process(
            "native:savefeatures", dict(INPUT=layer, OUTPUT=self.scratch / "copy.gpkg")
        ).seconds

    def parameters(self, case: Case, data: Input) -> dict[str, Any]:
        values: dict[str, Any] = dict(setting.split("=") for setting in case.settings.split())
        variables = int(values.pop("variables", 6))
        values = {
            key: self.scratch / value if value.endswith((".gpkg", ".html")) else value
            for key, value in values.items()
        }
        if case.algorithm == "districts":
            values["FIELDS"] = ""
        mass = data.array("mass", 1).sum()
        for share, key in (("floor", "BOUND_MIN"), ("ceiling", "BOUND_MAX")):
            if share in values:
                values.update({"BOUND_FIELD": "mass", key: mass * float(values.pop(share))})
        # qgis_process ignores the parameters that an algorithm does not have.
        return (
            dict(
                INPUT=data.layer(variables),
                ID_FIELD="id",
                FLOWS=data.flow_table(),
                MASS_FIELD="mass",
                POPULATION_FIELD="mass",
                FIELDS=";".join(f"v{column}" for column in range(variables)),
                REGIONS=20,
                OUTPUT=self.scratch / "out.gpkg",
            )
            | values
        )

    def whole_runs(self) -> None:
        line("case", "units", "seconds", "MiB", "times savefeatures")
        line(*["---"] * 5)
        for case, data in self.chosen(QGIS_CASES):
            parameters = self.parameters(case, data)
            own = self.process(case.algorithm, parameters)
            line(
                case.title,
                f"{data.size:,}",
                f"{own.seconds:.1f}",
                f"{own.megabytes:.0f}",
                f"{own.seconds / self.copying(parameters['INPUT']):.2f}",
            )

    def editor(self) -> None:
        line("the plan editor at 100,000 units, without QGIS's drawing", "milliseconds")
        line("---", "---")
        layer = Input(self.options.cache, "irregular", 100_000).layer()
        script = Path(__file__).resolve().with_name("editor_session.py")
        times = in_desktop(script, self.scratch, "time_editor", str(layer.resolve()))
        if isinstance(times, str):
            sys.exit(times)
        for title, milliseconds in times.items():
            line(title, f"{milliseconds:.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES)
    parser.add_argument("--only", default="", help="only the cases whose title has this pattern")
    parser.add_argument("--part", nargs="+", choices=("core", "threads", "qgis", "editor"))
    parser.add_argument("--peers", type=Path, help="a Python with the peers installed")
    parser.add_argument("--cache", type=Path, default=BUILD / "benchmark-inputs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(options, Path(scratch))
        parts = dict(
            core=benchmark.core,
            threads=benchmark.threads,
            qgis=benchmark.whole_runs,
            editor=benchmark.editor,
        )
        for name in options.part or list(parts)[: 3 if options.only else 4]:
            parts[name]()
            print()


if __name__ == "__main__":
    main()
