"""Prompts, code fences and encodings do not affect parsing, and corrupt input does not crash."""

import gzip
import random
from collections import Counter
from textwrap import indent

import pytest

import podfit
from podfit.inputs import sources
from podfit.inputs.sources import parse_manifests
from podfit.manifest import limits
from tests.inputs.test_node_formats import DETAILED_SHORTHAND
from tests.inputs.test_pod_formats import FRAGMENTS
from tests.support import DATA_DIRECTORY, run_cli, run_json

CLUSTER_FILE_NAMES = "cluster.yaml", "nodes-raw.json", "describe-nodes.txt", "nodes-no-headers.txt"
INPUT_TEXTS = {
    name: (DATA_DIRECTORY / name).read_text()
    for name in (
        *CLUSTER_FILE_NAMES,
        "nodes-wide-show-labels.txt",
        "pod.yaml",
        "describe-pod-rich.txt",
    )
} | {"typed": DETAILED_SHORTHAND}
PASTE_TEMPLATES = {
    "prompt": "$ kubectl get things \\\n  -o wide\n{}$ ",
    "bash": "(venv) me@laptop:~/my work$ k get things\n{}me@laptop:~/my work$ ",
    "root": "[root@bastion ~]# kubectl get things\n{}[root@bastion ~]#\n",
    "comment": "# kubectl get things\n{}",
    "zsh": "\u279c  shop git:(main) kubectl get things\n{}",
    "PowerShell": "PS C:\\Users\\me> kubectl get things\n{}PS C:\\Users\\me>",
    "bare command": "kubectl get things\nWarning: v1 Things is deprecated\n{}",
    "here-document": "cat <<EOF | kubectl apply -f -\n{}EOF\n",
    "fence": "```\n{}```",
    "ticket": "Hello: it is stuck.\n\n~~~console\n$ kubectl get things\n{}~~~\n\nThanks!\n",
    "open fence": "```yaml\n{}",
    "closing fence": "{}```\n",
    "colours": "\x1b[32mme@laptop\x1b[0m:~$ kubectl get things\n\x1b[1m{}\x1b[0m",
    "blank lines": "\n \n{}\n\n",
}
ENCODERS = {
    **{
        name: lambda text, paste=paste: paste.format(text).encode()
        for name, paste in PASTE_TEMPLATES.items()
    },
    "indented": lambda text: indent(text, "    ").encode(),
    "UTF-16": lambda text: f"```\n$ k get\n{text}```\n".replace("\n", "\r\n").encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.replace("\n", "\r\n").encode("utf-8-sig")),
}


def parse_cluster(data):
    return sources.parse_cluster([("input", data)], complete=False)


@pytest.mark.parametrize("encode", ENCODERS.values(), ids=ENCODERS)
def test_surrounding_text_and_encoding_do_not_change_parsed_objects(encode):
    for name, text in INPUT_TEXTS.items():
        assert parse_cluster(text.encode())[0], name
        assert parse_cluster(encode(text)) == parse_cluster(text.encode()), name
    for text in (
        INPUT_TEXTS["pod.yaml"],
        INPUT_TEXTS["describe-pod-rich.txt"],
        FRAGMENTS["affinity"],
    ):
        [pasted], [plain] = parse_manifests("a", encode(text)), parse_manifests("a", text.encode())
        assert pasted.obj == plain.obj


@pytest.mark.parametrize("name", ["describe-nodes.txt", "nodes-no-headers.txt", "typed"])
def test_no_break_spaces_are_treated_as_spaces(name):
    assert parse_cluster(INPUT_TEXTS[name].replace(" ", "\xa0").encode()) == parse_cluster(
        INPUT_TEXTS[name].encode()
    )


def test_transcript_with_multiple_outputs_is_split():
    nodes, pod = (DATA_DIRECTORY / f"describe-{kind}.txt" for kind in ("nodes", "pod"))
    transcript = f"$ kubectl describe nodes\n{nodes.read_text()}$ k describe po\n{pod.read_text()}"

    assert run_json("explain", "--from", "-", input=transcript) == run_json(
        "explain", "--from", nodes, "--from", pod
    )


def test_size_limit_applies_after_decompression(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)

    with pytest.raises(podfit.InputError, match="once decompressed"):
        parse_cluster(gzip.compress(b" " * 10_001))


@pytest.mark.parametrize(
    "field",
    [
        "[" * 50_000 + "]" * 50_000,
        "\n    " + "- " * 50_000 + "a",
        "[&a0 [1, 1], " + "".join(f"&a{i + 1} [*a{i}, *a{i}], " for i in range(40)) + "]",
    ],
    ids=["brackets", "dashes", "aliases"],
)
def test_yaml_bomb_inside_list_dump_is_rejected(field):
    item = f"- kind: Node\n  metadata:\n    uid: a\n    name: a\n  spec: {field}\n"

    with pytest.raises(podfit.InputError, match="the limit"):
        parse_cluster(f"apiVersion: v1\nitems:\n{item}kind: List\n".encode())


MUTATION_TOKENS = [
    "",
    " ",
    "\n",
    ":",
    ",",
    "=",
    ";",
    "-",
    "(",
    "[]",
    "{}",
    "null",
    "9" * 30,
    "<none>",
    "é",
]


def corrupt_text(text, rng):
    lines = text.splitlines(keepends=True)
    for _ in range(rng.randint(1, 3)):
        index = rng.randrange(len(lines))
        line, offset = lines[index], rng.randrange(len(lines[index]) + 1)
        lines[index] = rng.choice(
            [
                "",
                line.lstrip(),
                f"  {line}",
                rng.choice(lines),
                f"{line.partition(':')[0]}: {rng.choice(MUTATION_TOKENS)}\n",
                line[:offset] + rng.choice(MUTATION_TOKENS) + line[offset + rng.randrange(9) :],
            ]
        )
    text = "".join(lines)
    return text[: rng.randrange(len(text) + 1)] if rng.random() < 0.1 else text


def iter_corrupt_inputs(seed):
    rng = random.Random(seed)
    one_node = INPUT_TEXTS["describe-nodes.txt"].split("\n\n\n")[3]
    nodes = [DETAILED_SHORTHAND, one_node, INPUT_TEXTS["nodes-no-headers.txt"]]
    pods = [INPUT_TEXTS["describe-pod-rich.txt"]] * 8 + list(FRAGMENTS.values())
    for command, text in (
        (("explain", "-f", DATA_DIRECTORY / "pod.yaml", "--from", "-"), rng.choice(nodes)),
        (
            ("explain", "-f", "-", "--from", DATA_DIRECTORY / "nodes-no-headers.txt"),
            rng.choice(pods),
        ),
        (("lint", "-"), rng.choice(pods)),
    ):
        yield command, corrupt_text(text, rng)


def test_corrupt_input_never_crashes_or_leaks():
    seeds, accepted_counts = range(60), Counter()
    for seed in seeds:
        for command, text in iter_corrupt_inputs(seed):
            result = run_cli(*command, input=text)
            assert result.exit_code in (0, 1, 2, 3), (seed, command)
            assert "hunter2" not in result.output, (seed, command)
            accepted_counts[command] += result.exit_code != 2

    # Rejected input does not exercise the code after the parser.
    assert min(accepted_counts.values()) >= 0.4 * len(seeds), accepted_counts
