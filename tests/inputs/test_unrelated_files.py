"""No command prints the content of an unrelated file, which may contain credentials."""

import base64

import pytest
import yaml

from podfit.manifest import yaml_parser
from tests.support import DATA_DIRECTORY, SHOP_CLUSTER_PATH, run_cli

SECRET = "hunter2"
BASE64_SECRET = base64.b64encode(SECRET.encode()).decode()
UNRELATED_FILES = {
    "env": f"DB_USER=app\nDB_PASSWORD={SECRET}\n",
    "env with a colon": f"DATABASE_URL=postgres://app:{SECRET}@db/app\nNOTE={SECRET}: x\n",
    "env with a colon only": f"PASSWORD={SECRET}: x\n",
    "exports": f"export TOKEN={SECRET}\nexport OTHER='{SECRET}'\n",
    "settings": f"dsn: host=db password={SECRET}\n",
    "settings of two lines": f"dsn: host=db\npassword: {SECRET}\n",
    "settings with an effect": f"dsn: host=db\npassword: {SECRET}:Nope\n",
    "base64": f"password: {BASE64_SECRET}\n",
    "credentials": f"[default]\naws_secret_access_key = {SECRET}\n",
    "netrc": f"machine example.com login app password {SECRET}\n",
    "kubeconfig": f"apiVersion: v1\nkind: Config\nusers:\n- name: a\n  user: {{token: {SECRET}}}\n",
    "Secret": (
        f"apiVersion: v1\nkind: Secret\nmetadata: {{name: a}}\ndata: {{a: {BASE64_SECRET}}}\n"
    ),
    "broken Secret": f"apiVersion: v1\nkind: Secret\nstringData:\n  a: {SECRET}: x\n",
    "described Secret": f"Name:  a\nNamespace:  b\nType:  Opaque\n\nData\n====\ntoken:  {SECRET}\n",
    "script": f"#!/bin/sh\ncurl -u app:{SECRET} https://example.com\nmysql -p{SECRET}\n",
    "key": f"-----BEGIN PRIVATE KEY-----\n{SECRET}\n{BASE64_SECRET}\n-----END PRIVATE KEY-----\n",
    "alias": f"password: *{SECRET}\n",
    "anchors": f"a: &{SECRET} 1\nb: &{SECRET} 2\n",
    "tag": f"password: !{SECRET}!x y\n",
    "open quote": f'password: "{SECRET}\n',
    "broken JSON": f'{{"password": "{SECRET}" "user": {SECRET}}}',
    "JSON": f'{{"type": "service_account", "private_key": "{SECRET}"}}',
    "version": f"version: {SECRET}\noptions: [{{name: a}}]\n",
    "header": f'{{"kind": "List", "items": [], "podfit": {{"snapshot": "{SECRET}"}}}}',
    "values": f"auth:\n  password: {SECRET}\nnodeSelector: {{}}\nrootPassword: {SECRET}\n",
    "table": f"NAME  PASSWORD\napp   {SECRET}\n",
}
POD_PATH = DATA_DIRECTORY / "pod.yaml"
COMMANDS = [
    ("explain", "--from"),
    ("explain", "--from", SHOP_CLUSTER_PATH, "-f"),
    ("plan", "--from", SHOP_CLUSTER_PATH, "-f"),
    ("drift", "--from"),
    ("snapshot", "--from"),
    ("lint",),
    ("event",),
    ("try", "--from", SHOP_CLUSTER_PATH, "-f", POD_PATH, "--options"),
]


@pytest.mark.parametrize("content", UNRELATED_FILES.values(), ids=UNRELATED_FILES)
def test_no_command_prints_unrelated_file_content(tmp_path, content):
    file = tmp_path / "unrelated"
    file.write_text(content)

    for command in COMMANDS:
        output = run_cli(*command, file).output

        assert "Usage:" not in output
        assert SECRET not in output, command
        assert BASE64_SECRET.rstrip("=") not in output, command


@pytest.mark.parametrize("name", ["alias", "tag", "open quote"])
def test_pure_python_yaml_parser_error_omits_file_content(monkeypatch, name):
    """The browser build uses this parser."""
    monkeypatch.setattr(yaml_parser, "_Parser", yaml.BaseLoader)
    monkeypatch.setattr(yaml_parser, "_Composer", yaml.BaseLoader)

    result = run_cli("lint", "-", input=UNRELATED_FILES[name])

    assert "not valid YAML" in result.stderr
    assert SECRET not in result.stderr
