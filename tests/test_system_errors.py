"""A full disk, a closed stream or a MemoryError gives a one-line error and exit status 2."""

import os
import subprocess
import sys

import pytest

from tests.support import SHOP_CLUSTER_PATH, make_node, make_pod, write_objects

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a shell")
MAIN_SCRIPT = "from podfit.cli import main; main()"


def run_failing_command(arguments, code=MAIN_SCRIPT):
    shell_command = f'"$0" -c "$1" {arguments}'
    result = subprocess.run(
        ["/bin/sh", "-c", shell_command, sys.executable, code, SHOP_CLUSTER_PATH],
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 2
    return result.stderr


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ('snapshot --from "$2" >/dev/full', "standard output: cannot be written: No space left"),
        ("--help >/dev/full", "No space left on device"),
        ('explain --from "$2" >&-', "standard output is closed"),
        ("explain --from - <&-", "standard input: is closed"),
        ("event <&-", "standard input: is closed"),
    ],
)
def test_stream_error_prints_one_line(arguments, expected_message):
    [error_line] = run_failing_command(arguments).splitlines()

    assert error_line.startswith(f"podfit: {expected_message}")


def test_memory_error_after_parsing_prints_one_line():
    code = (
        "import podfit.service.loading as m; m.build_cluster = lambda *_: bytes(2**62); "
        f"{MAIN_SCRIPT}"
    )

    assert (
        run_failing_command('drift --from "$2"', code)
        == "podfit: there is not enough memory for this input\n"
    )


@pytest.mark.parametrize("unbuffered", ["1", ""])
@pytest.mark.parametrize(
    "arguments",
    [
        "snapshot --from cluster.yaml",
        "explain -f pod.yaml --from cluster.yaml --complete --fix 1",
        "capacity --from cluster.yaml --complete",
        "lint pod.yaml -o json",
        "practice --list",
        "--help",
        "--help 2>&1",
    ],
)
def test_short_write_exits_with_status_2(tmp_path, arguments, unbuffered):
    write_objects(tmp_path / "cluster.yaml", make_node("n1"))
    write_objects(tmp_path / "pod.yaml", make_pod(cpu="5"))
    code = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)); {MAIN_SCRIPT}"

    result = subprocess.run(
        ["/bin/sh", "-c", f'"$0" -B -c "$1" >output {arguments}', sys.executable, code],
        cwd=tmp_path,
        env={**os.environ, "PYTHONUNBUFFERED": unbuffered},
        capture_output=True,
        check=False,
    )

    assert (result.returncode, (tmp_path / "output").stat().st_size) == (2, 50)
    assert b"Traceback" not in result.stderr
