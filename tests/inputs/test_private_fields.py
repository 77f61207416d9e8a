"""No message quotes a key or a value from env, command, args or a Secret, however malformed."""

import pytest

from tests.support import make_node, run_cli, write_objects

CANARY = "hunter2"
SNIPPETS = [
    "{@: 1, @: 2}",
    "[{name: A, value: {@: 1, @: 2}}]",
    "[{name: A, @: 1, @: 2}]",
    "{labels: {@: 1, @: 2}}",
    "[{name: A, value: *@}]",
    "[&a x, &a y, *@]",
    "[!@ x, !@!x y]",
    "[!!@ x]",
    "[&@ x, &@ y]",
    '["\\q@"]',
    '["@]',
    "[@: @: @]",
    "[{[@]: 1}]",
    "[{<<: @}]",
    "[{{ .Values.@ }}]",
    "[{template: {spec: {containers: [{name: @, resources: {requests: {cpu: @}}}]}}}]",
    "[{kind: @, nodeSelector: {@: @}, resources: {@: @}}]",
    "|@",
    "@",
]
CONTAINER = "name: app\n{0}resources: {{requests: {{cpu: 5}}}}\n{0}FIELD: SNIPPET\n"
POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers:\n  - "
CUSTOM_RESOURCE = (
    "apiVersion: example.com/v1\nkind: App\nmetadata: {name: web}\n"
    "spec:\n  template:\n    spec:\n      containers:\n      - "
)
SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: SNIPPET\n"
PLAIN_POD = POD + "{name: app, resources: {requests: {cpu: 5}}}\n"
DOCUMENTS = {
    **{
        field: POD + CONTAINER.format(" " * 4).replace("FIELD", field)
        for field in ("env", "command", "args")
    },
    "fragment": CONTAINER.format("").replace("FIELD", "env"),
    "custom resource": CUSTOM_RESOURCE + CONTAINER.format(" " * 8).replace("FIELD", "env"),
    "secret": f"{PLAIN_POD}---\n{SECRET}",
    "secret without separator": PLAIN_POD + SECRET,
}


@pytest.mark.parametrize("document", DOCUMENTS)
@pytest.mark.parametrize("snippet", SNIPPETS)
def test_output_never_quotes_a_private_field(document, snippet, tmp_path):
    cluster = "--from", write_objects(tmp_path / "cluster.yaml", make_node("n1")), "--complete"
    path = tmp_path / "input.yaml"
    path.write_text(DOCUMENTS[document].replace("SNIPPET", snippet.replace("@", CANARY)))

    for arguments in (
        ("lint", path),
        ("explain", "-f", path, *cluster, "-o", "json"),
        ("plan", "-f", path, *cluster),
        ("snapshot", "--from", path),
    ):
        assert CANARY not in run_cli(*arguments).output, arguments[0]


def test_duplicate_key_in_env_is_reported_by_line():
    text = DOCUMENTS["env"].replace("SNIPPET", f"\n    - {CANARY}: a\n      {CANARY}: b")

    output = run_cli("lint", "-", input=text).output

    assert "duplicate-key" in output
    assert "line 9" in output
