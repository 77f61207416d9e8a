"""The command line: `python -m conformance --help`."""

import json
import signal
import sys
from collections import Counter, defaultdict
from pathlib import Path

import click

from conformance import benchmark, beta_devices, corpus, scenarios, versions
from conformance.compare import check_case
from conformance.compare_plans import check_scenario
from conformance.fixes import check_fixes
from conformance.generate import FAMILIES, configurations, devices, generate_case
from conformance.maintenance.run import record_cases
from conformance.objects import read_objects
from conformance.oracle import contents, startup
from conformance.oracle.client import ApiError
from conformance.oracle.control_plane import start_control_plane
from conformance.oracle.controllers import record_workload
from conformance.oracle.programs import OracleError
from conformance.oracle.record import record_case
from conformance.oracle.scenario import record_scenario
from conformance.timing import time_scheduler
from conformance.trials.compare import DISAGREEMENTS, grade_trial
from conformance.trials.recording import (
    RECORDING_PATH,
    UNHEALTHY_RECORDING_PATH,
    Trial,
    describe_step,
    read_trials,
    write_trials,
)
from conformance.trials.regressions import list_failures
from conformance.trials.run import record_missing_baselines, record_trials, replay_disagreements

_EXISTING_PATH = click.Path(exists=True, path_type=Path)
_OUTPUT_PATH = click.Path(path_type=Path)
_NODE_COUNT = click.IntRange(min=benchmark.MIN_NODES)


@click.group()
def cli() -> None:
    """Record what the real control plane does, and compare podfit with it."""


@cli.command()
@click.argument("paths", nargs=-1, type=_EXISTING_PATH)
@click.option("--show", default=10, show_default=True, help="How many disagreements to print.")
@click.option("--fixes", is_flag=True, help="Try podfit's fixes on a real control plane instead.")
def compare(paths: tuple[Path, ...], show: int, fixes: bool) -> None:
    """Replay recordings and case directories (by default, all) through podfit."""
    selected_paths = paths or (
        *corpus.list_case_paths(),
        *corpus.list_version_paths(),
        *scenarios.list_scenario_directories(),
    )
    directories = [
        path for path in selected_paths if scenarios.is_plan(path) or scenarios.is_drain(path)
    ]
    cases = corpus.read_cases(path for path in selected_paths if path not in directories)
    if fixes:
        with start_control_plane() as plane:
            checks = [check for case in cases for check in check_fixes(plane, case)]
    else:
        checks = [check for case in cases for check in check_case(case)]
        for scenario in map(scenarios.read_scenario, directories):
            checks += check_scenario(scenario)
    disagreements = [check for check in checks if not check.is_match]
    for check in disagreements[:show]:
        print(check)
    agreement_counts = Counter(check.aspect for check in checks if check.is_match)
    totals = Counter(check.aspect for check in checks)
    print(
        ", ".join(
            f"{aspect} {agreement_counts[aspect]}/{total}" for aspect, total in totals.items()
        )
    )
    sys.exit(1 if disagreements or not checks else 0)


@cli.command()
@click.argument("directories", nargs=-1, required=True, type=_EXISTING_PATH)
def ask(directories: tuple[Path, ...]) -> None:
    """Write answers.json from each directory's cluster.yaml and pods.yaml."""
    with start_control_plane() as plane:
        for directory in directories:
            case = record_case(plane, directory.name, *corpus.read_manifests(directory))
            corpus.write_answers(directory, case)
            print(directory, flush=True)


@cli.command()
@click.argument("directories", nargs=-1, required=True, type=_EXISTING_PATH)
def roll(directories: tuple[Path, ...]) -> None:
    """Run each plan or drain with the real controllers, and write its answers."""
    with start_control_plane() as plane:
        for directory in directories:
            scenarios.write_scenario(directory, record_scenario(plane, directory))
            print(directory, flush=True)


@cli.command()
@click.argument("family", type=click.Choice([*FAMILIES, configurations.FAMILY, *devices.FAMILIES]))
@click.argument("first_seed", type=int)
@click.argument("count", type=click.IntRange(min=1))
@click.argument("recording", type=_OUTPUT_PATH)
def generate(family: str, first_seed: int, count: int, recording: Path) -> None:
    """Record random cases into a .jsonl.gz file."""
    with start_control_plane(devices.FAMILIES.get(family, ())) as plane:
        cases = [
            record_case(plane, f"{family}-{seed}", *generate_case(family, seed))
            for seed in range(first_seed, first_seed + count)
        ]
    corpus.write_recording(recording, cases)


@cli.command()
@click.argument("first_seed", type=int)
@click.argument("count", type=click.IntRange(min=1))
@click.argument("recording", type=_OUTPUT_PATH)
def survey(first_seed: int, count: int, recording: Path) -> None:
    """Record COUNT cases of every family, and the edge cases that differ between versions."""
    with start_control_plane() as plane:
        case_inputs = versions.iter_case_inputs(range(first_seed, first_seed + count))
        cases = [record_case(plane, *case) for case in case_inputs]
    corpus.write_recording(recording, cases)


@cli.command()
@click.argument("first_seed", type=int)
@click.argument("count", type=click.IntRange(min=1))
@click.argument("recording", type=_OUTPUT_PATH)
def beta(first_seed: int, count: int, recording: Path) -> None:
    """Record COUNT device claim cases, and the device edge cases, on 1.32 or 1.33."""
    corpus.write_recording(
        recording, beta_devices.record_cases(range(first_seed, first_seed + count))
    )


@cli.command()
@click.argument("first_seed", type=int)
@click.argument("count", type=click.IntRange(min=1))
@click.argument("recording", type=_OUTPUT_PATH)
def play(first_seed: int, count: int, recording: Path) -> None:
    """Run random scenarios, and record their trials into a .jsonl.xz file."""
    trials: list[Trial] = []
    with start_control_plane() as plane:
        for batch in record_trials(plane, range(first_seed, first_seed + count)):
            trials += batch
            write_trials(recording, trials)
            print(batch[-1]["name"], flush=True)
        record_missing_baselines(plane, trials)
        replay_disagreements(plane, trials)
    write_trials(recording, trials)


@cli.command()
@click.argument("first_seed", type=int)
@click.argument("count", type=click.IntRange(min=1))
@click.argument("recording", type=_OUTPUT_PATH)
def maintain(first_seed: int, count: int, recording: Path) -> None:
    """Record random rolls (even seeds) and shrinks (odd seeds) into a .jsonl.xz file."""
    with start_control_plane() as plane:
        write_trials(recording, record_cases(plane, range(first_seed, first_seed + count)))


@cli.command("grade")
@click.argument("recordings", nargs=-1, type=_EXISTING_PATH)
def grade_trials(recordings: tuple[Path, ...]) -> None:
    """Compare podfit's verdicts with recorded trials. Exit with 1 on a false all-clear."""
    all_grades = set()
    for path in recordings or (RECORDING_PATH, UNHEALTHY_RECORDING_PATH):
        print(path.name)
        totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for trial in read_trials(path):
            all_grades.add(grade := grade_trial(trial))
            totals[describe_step(trial["step"])][grade] += 1
            if grade in DISAGREEMENTS:
                print(f"{trial['name']}: {grade}", *list_failures(trial), sep="\n  ")
        for step, counts in sorted(totals.items()):
            print(f"{step}:", ", ".join(f"{grade} {n}" for grade, n in counts.most_common()))
    sys.exit(1 if "false all-clear" in all_grades else 0)


@cli.command()
@click.argument("files", nargs=-1, required=True, type=_EXISTING_PATH)
def workloads(files: tuple[Path, ...]) -> None:
    """Add to each file the pod and claims that its workload's controller creates."""
    for path in files:
        entry = json.loads(path.read_text())
        corpus.write_json(path, record_workload(entry["workload"], entry.get("cluster", [])))
        print(path, flush=True)


@cli.command()
@click.argument("file", type=_EXISTING_PATH, default=startup.RECORDING_PATH)
def start(file: Path) -> None:
    """Record kube-scheduler's startup error, if any, for each configuration in FILE."""
    configs = (entry["configuration"] for entry in json.loads(file.read_text()))
    entries = (
        {"configuration": config, "refusal": startup.get_startup_error(config)}
        for config in configs
    )
    file.write_text("[\n" + ",\n".join(map(json.dumps, entries)) + "\n]\n")


@cli.command()
@click.argument("files", nargs=-1, type=_EXISTING_PATH)
def serve(files: tuple[Path, ...]) -> None:
    """Run a cluster of the objects in FILES, with a scheduler that binds pods."""
    with start_control_plane() as plane:
        contents.load_objects(plane.api, (obj for path in files for obj in read_objects(path)))
        plane.start_component("kube-scheduler")
        print(f"export KUBECONFIG={plane.kubeconfig}", flush=True)
        signal.pause()


@cli.command()
@click.argument("nodes", type=_NODE_COUNT)
@click.argument("pods", type=int)
@click.argument("output_directory", type=_OUTPUT_PATH)
def big(nodes: int, pods: int, output_directory: Path) -> None:
    """Write a benchmark cluster and the pods to query."""
    benchmark.write_benchmark(output_directory, nodes, pods)


@cli.command()
@click.argument("nodes", type=_NODE_COUNT)
@click.argument("pods", type=int)
def time(nodes: int, pods: int) -> None:
    """Time the real scheduler on the benchmark cluster."""
    timing = time_scheduler(nodes, pods)
    print(f"start to first verdict: {timing.first_verdict:.1f} s")
    print(f"a pod that fits: {timing.schedulable_pod * 1000:.1f} ms")
    print(f"a pod that does not: {timing.unschedulable_pod * 1000:.1f} ms")


if __name__ == "__main__":
    # Raise SystemExit on SIGTERM, so that cleanup stops the control plane's processes.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        cli()
    except (OracleError, ApiError) as error:
        sys.exit(f"Error: {error}")
