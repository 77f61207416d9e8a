"""Unrecognized text in the input is skipped and reported. A malformed object is still an error."""

import json
import re
from textwrap import indent

import pytest
import yaml

from podfit.manifest import limits
from tests.support import (
    DATA_DIRECTORY,
    SHOP_CLUSTER_PATH,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

DEPLOYMENT_YAML = yaml.safe_dump(
    make_workload(template=make_pod(nodeSelector={"disk": "ssd"})), sort_keys=False
)
DEPLOYMENT_JSON = json.dumps(yaml.safe_load(DEPLOYMENT_YAML), indent=2) + "\n"
DESCRIBE_POD_OUTPUT = (DATA_DIRECTORY / "describe-pod.txt").read_text()
NODE_TABLE = (DATA_DIRECTORY / "nodes-wide-show-labels.txt").read_text()
POD_TABLE = "NAME    READY   STATUS    RESTARTS   AGE\nweb-1   0/1     Pending   0          5m\n"
EVENT_TABLE = (
    "LAST SEEN  TYPE     REASON            OBJECT     MESSAGE\n"
    "5m         Warning  FailedScheduling  pod/web-1  0/3 nodes are available: 3 Too many pods.\n"
)
SURROUNDING_TEXTS = {
    "Git Bash": "me@LAPTOP MINGW64 ~/shop (main)\n$ kubectl get x\n@\nme@LAPTOP MINGW64 ~\n$",
    "starship": "shop on \ue0a0 main [!?] via \u2638 prod took 2s\n\u276f kg x\n@\nshop on main\n",
    "Kali": "\u250c\u2500\u2500(me\u327fkali)-[~]\n\u2514\u2500$ kubectl get x\n@",
    "macOS": "Last login: Mon Dec 28 09:00 on ttys001\nMacBook:shop me$ kgp x\n@MacBook:shop me$",
    "cmd": "Microsoft Windows [Version 10.0.26100]\n\nC:\\Users\\me>kubectl get x\n@\nC:\\>",
    "mistyped command": "$ kubctl get x\nbash: kubctl: command not found\n$ kubectl get x\n@",
    "stderr": 'E1229 04:00:00.1 12 memcache.go:265] "Unhandled Error" err="refused"\n@',
    "Jira": "h2. Steps\n{code:language=yaml|title=web}\n@{code}\n[~ann] can you look?",
    "noformat": "{noformat}@{noformat}",
    "Slack": "ann  10:42 AM\nthis one hangs ```@``` any idea?\n2 replies",
    "mail": "Hi all,\n\nNote: it began today. Here it is:\n\n@\nI tried:\n- more nodes\n\n-- \nAnn",
    "form": "### What happened?\n\n1. Apply this\n\n```yaml\n@```\n\n**Version**: 1.34\n",
    "bullets": "web.yaml:\n@\n- tried a restart\n- labels: all there\n",
    "like nodes": "selector: app=web\n\nThe output\n@",
    "tables": f"{POD_TABLE}\n@\n{EVENT_TABLE}",
    "commands": (
        f"$ k get po\n{POD_TABLE}$ k get x\n@$ k get events\n{EVENT_TABLE}$ k apply\n"
        "pod/x created\n"
    ),
    "log": '{"level":"info","msg":"starting"}\n$ k get x\n@',
    "other language": "\u3053\u308c\u3067\u3059\uff1a\n@\n\u3088\u308d\u3057\u304f\n",
}
HELM_OUTPUT = (
    'install.go:225: 2026-12-28 [debug] Original chart version: ""\n'
    "Pulled: registry.example.com/charts/shop:1.0.0\nDigest: sha256:abcdef\n"
    "WARNING: Kubernetes configuration file is group-readable. Location: /home/me/.kube/config\n"
    'Release "shop" does not exist. Installing it now.\nNAME: shop\n'
    "LAST DEPLOYED: Fri Dec 25 10:00:00 2026\nSTATUS: pending-install\n"
    "USER-SUPPLIED VALUES:\n{}\n\nCOMPUTED VALUES:\nnodeSelector:\n  disk: ssd\n\n"
    f"HOOKS:\nMANIFEST:\n---\n# Source: shop/templates/web.yaml\n{DEPLOYMENT_YAML}\n"
    "NOTES:\nCHART NAME: shop\n\nMake a client:\n\n    apiVersion: v1\n    kind: Pod\n"
    "    metadata:\n      name: client\n\n  password: $(kubectl get secret)\n"
)


def explain_stdin(text, *flags):
    return run_json("explain", "--from", SHOP_CLUSTER_PATH, "-f", "-", *flags, input=text)


@pytest.mark.parametrize("surrounding_text", SURROUNDING_TEXTS.values(), ids=SURROUNDING_TEXTS)
def test_surrounding_text_does_not_change_result(surrounding_text):
    before, after = re.split(r"(?<!me)@", surrounding_text)

    def embed_text(text):
        return f"{before}{text.rstrip() if after.startswith('`') else text}{after}"

    for text in (DEPLOYMENT_YAML, DEPLOYMENT_JSON, DESCRIBE_POD_OUTPUT):
        [expected], [explanation] = (
            explain_stdin(text)["pods"],
            explain_stdin(embed_text(text))["pods"],
        )
        assert [explanation[key] for key in ("name", "fits", "blocked")] == [
            expected[key] for key in ("name", "fits", "blocked")
        ]
    arguments = ("explain", "-f", DATA_DIRECTORY / "pod.yaml", "--from", "-")
    assert (
        run_json(*arguments, input=embed_text(NODE_TABLE))["pods"]
        == run_json(*arguments, input=NODE_TABLE)["pods"]
    )


@pytest.mark.parametrize(
    "text",
    [
        HELM_OUTPUT,
        f"On Monday, Ann wrote:\n{indent(DEPLOYMENT_YAML, '> ', lambda _: True)}\nThanks",
        f"My manifest:\n\n{indent(DEPLOYMENT_YAML, '    ')}\nWhat is wrong?",
        f"title: notes\n---\n{DEPLOYMENT_YAML}---\njust words\n",
    ],
    ids=["helm", "reply", "indented", "documents"],
)
def test_manifest_is_extracted_from_surrounding_text(text):
    [expected], [explanation] = explain_stdin(DEPLOYMENT_YAML)["pods"], explain_stdin(text)["pods"]

    assert (explanation["name"], explanation["blocked"]) == (expected["name"], expected["blocked"])


def test_skipped_lines_are_reported_once_without_content():
    text = f"The password is hunter2.\nSee:\n\n$ cat web.yaml\n{DEPLOYMENT_YAML}\nAny ideas?\n"
    last_line = text.count("\n")

    for command in ("explain", "plan", "capacity"):
        result = run_cli(command, "--from", SHOP_CLUSTER_PATH, "-f", "-", input=text)
        [line] = result.stderr.splitlines()
        assert f"Passed over lines 1-2 and {last_line} of standard input" in line
        assert "hunter2" not in result.output
        assert run_json(command, "--from", SHOP_CLUSTER_PATH, "-f", "-", input=text)[
            "passed_over"
        ] == [
            {"file": "standard input", "lines": [1, 2], "render": None},
            {"file": "standard input", "lines": [last_line, last_line], "render": None},
        ]
    assert "Passed over" in run_cli("lint", "-", input=text).stderr


def test_options_file_accepts_code_fence():
    options = "options:\n- name: same\n"
    arguments = (
        "try",
        "--from",
        SHOP_CLUSTER_PATH,
        "-f",
        DATA_DIRECTORY / "pod.yaml",
        "--options",
        "-",
    )

    assert run_json(*arguments, input=f"```yaml\n{options}```\n") == run_json(
        *arguments, input=options
    )


def test_unrecognized_line_count_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNRECOGNIZED_LINES", 10)

    result = run_cli("lint", "-", input="a line of a log\n" * 12 + DEPLOYMENT_YAML)

    assert "more than the limit of 10 lines" in result.stderr


def test_describe_output_of_unsupported_kind_is_skipped():
    claim = "Name:       data\nNamespace:  shop\nStatus:     Pending\nEvents:     <none>\n\n\n"

    json_report = explain_stdin(claim + DESCRIBE_POD_OUTPUT)

    assert json_report["pods"] == explain_stdin(DESCRIBE_POD_OUTPUT)["pods"]
    assert [skipped["lines"] for skipped in json_report["passed_over"]] == [[1, 4]]


@pytest.mark.parametrize(
    "text",
    [
        DEPLOYMENT_YAML.replace("      nodeSelector:\n", "      nodeSelector:\n[...]\n"),
        DEPLOYMENT_YAML.replace("      nodeSelector:\n", "\n--More--\n\n      nodeSelector:\n"),
        DEPLOYMENT_YAML.replace("\nspec:\n", "\nspec\n"),
        DEPLOYMENT_YAML.replace("\nspec:\n", "\nand then\nspec:\n"),
        DEPLOYMENT_YAML.replace("example/app:1", "exam\nple/app 1"),
        f"{DEPLOYMENT_YAML}\nand this:\n\n{DEPLOYMENT_JSON[:200]}",
        f"{DEPLOYMENT_YAML}\n$ tail\n" + DEPLOYMENT_JSON[DEPLOYMENT_JSON.index('  "metadata') :],
        f"{DEPLOYMENT_YAML}\n$ tail\n{DESCRIBE_POD_OUTPUT.partition('Status:')[2]}",
    ],
    ids=["elided", "pager", "colon", "prose", "wrapped", "cut", "no head", "no name"],
)
def test_malformed_object_is_rejected(text):
    result = run_cli(
        "explain", "--from", SHOP_CLUSTER_PATH, "-f", "-", input=f"Look at this\n{text}"
    )

    assert (result.exit_code, result.stdout) == (2, "")
    assert "standard input, line" in result.stderr


def test_shorthand_node_without_colon_is_rejected():
    result = run_cli("explain", "--from", "-", input="a: disk=ssd\nb disk=hdd\n")

    assert "line 2: this is not a node" in result.stderr


@pytest.mark.parametrize(
    ("skipped_text", "missing_data"),
    [
        (POD_TABLE, None),
        (POD_TABLE.replace("web-1   0/1     Pending", "db      1/1     Running"), None),
        (POD_TABLE.replace("0/1     Pending", "1/1     Running"), "running pods"),
        ("Error from server (Forbidden): pods is forbidden: in namespace x\n", "running pods"),
        ("NAME   STATUS   ROLES    AGE   VERSION\na      Ready    <none>   1d    v1.34.1\n", None),
        ("NAME  STATUS   ROLES    AGE   VERSION\nb     Ready    <none>   1d    v1.34.1\n", "nodes"),
    ],
)
def test_skipped_node_or_pod_text_downgrades_verdict_to_may_fit(
    tmp_path, skipped_text, missing_data
):
    dump = write_objects(
        tmp_path / "dump.json", make_node("a"), make_pod("db", nodeName="a")
    ).read_text()
    pod_path = write_objects(tmp_path / "pod.yaml", make_pod("new"))

    [explanation] = run_json(
        "explain", "-f", pod_path, "--from", "-", input=f"{skipped_text}\n{dump}"
    )["pods"]

    assert explanation["verdict"] == ("may-fit" if missing_data else "fits")
    assert (f"may hide {missing_data}" in str(explanation["unchecked"])) == bool(missing_data)


# kubectl v1.34 accepts each of these.
@pytest.mark.parametrize(
    "text",
    [
        DEPLOYMENT_YAML.replace("app: web", "app: &same web"),
        f"\ufeffapiVersion: v1\nkind: Secret\nmetadata: {{name: a}}\n---\n\ufeff{DEPLOYMENT_YAML}",
        DEPLOYMENT_YAML.replace("example/app:1", '"example/app:1\nand more"'),
        DEPLOYMENT_YAML.replace("apiVersion:", '"apiVersion":'),
        DEPLOYMENT_YAML.replace("\n", "\r"),
        DEPLOYMENT_JSON.replace('"ssd"', '"ssd",  # for now'),
    ],
    ids=["anchors", "BOMs", "unindented continuation", "quoted key", "CR", "loose JSON"],
)
def test_syntax_accepted_by_kubectl_is_parsed(text):
    [explanation] = explain_stdin(text)["pods"]

    assert explanation["blocked"] == explain_stdin(DEPLOYMENT_YAML)["pods"][0]["blocked"]


def test_carriage_return_line_endings_work_in_dump_and_describe_output():
    dump = (
        f"{SHOP_CLUSTER_PATH.read_text()}\n==== START logs for a ====\nx\n"
        "==== END logs for a ====\n"
    )
    for text in (dump, (DATA_DIRECTORY / "describe-nodes.txt").read_text() + DESCRIBE_POD_OUTPUT):
        arguments = ("explain", "-A", "--from", "-")
        assert run_json(*arguments, input=text.replace("\n", "\r")) == run_json(
            *arguments, input=text
        )


OPENSHIFT_TEMPLATE = """\
apiVersion: template.openshift.io/v1
kind: Template
metadata: {name: shop}
parameters:
- {name: NAME, value: web}
- {name: CPU, value: 500m}
- {name: DISK, value: sdd}
- {name: REPLICAS, value: "3"}
- {name: PASSWORD, generate: expression, from: "[a-z]{8}"}
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: ${NAME}-front
  spec:
    replicas: ${{REPLICAS}}
    selector:
      matchLabels:
        app: ${NAME}
    template:
      metadata:
        labels:
          app: ${NAME}
      spec:
        nodeSelector:
          disk: ${DISK}
        containers:
        - name: app
          env:
          - name: PASSWORD
            value: ${PASSWORD}
          resources:
            requests:
              cpu: ${CPU}
"""


@pytest.fixture
def single_node_flags(tmp_path):
    cluster = write_objects(
        tmp_path / "nodes.json", make_node("a", cpu="1", labels={"disk": "ssd"})
    )
    return ("--from", cluster, "--complete", "-f", "-")


def test_openshift_template_uses_parameter_defaults(single_node_flags):
    result = run_cli("plan", *single_node_flags, input=OPENSHIFT_TEMPLATE.replace("sdd", "ssd"))

    assert "web-front" in result.stdout
    assert "2 of 3" in normalize_whitespace(result.stdout)


def test_openshift_template_fix_preserves_other_parameters(single_node_flags):
    fixed_text = run_cli(
        "explain", *single_node_flags, "--fix", "1", input=OPENSHIFT_TEMPLATE
    ).stdout

    assert fixed_text == OPENSHIFT_TEMPLATE.replace("${DISK}", "ssd")


def test_openshift_scheduling_parameter_requires_default(single_node_flags):
    result = run_cli(
        "explain",
        *single_node_flags,
        input=OPENSHIFT_TEMPLATE.replace("value: 500m", "required: true"),
    )

    assert result.exit_code == 2
    assert "oc process --local -f FILE -p CPU=VALUE" in result.stderr
