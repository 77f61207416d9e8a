"""`-o markdown` has the text report's content, and escapes user-supplied text."""

import re

import pytest

from tests.support import (
    SHOP_CLUSTER_PATH,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    write_objects,
)

MARKUP_SAMPLES = [
    "<img src=x>",
    "[a](https://example.com)",
    "www.example.com/1",
    "@octocat",
    "me@example.com",
    "#12",
    "GH-12",
    ":tada:",
    "&amp;",
    "*a*_b_~c~|$d$",
    "`a``b```<b>",
    "a\n```\n# b",
]


def strip_code(markdown):
    """Remove code blocks and code spans from `markdown`, by CommonMark's backtick rules."""
    outside = re.sub(r"(?ms)^(`{3,})\w*\n.*?^\1`*$", "", markdown)
    return re.sub(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)", "", outside)


def extract_words(text):
    """Return the words of `text` in lower case, as the terminal capitalizes column headings."""
    return set(re.findall(r"[a-z0-9]+", text.lower()))


@pytest.mark.parametrize(
    "arguments",
    [
        ("explain", "checkout", "-n", "shop"),
        ("plan", "--survive", "topology.kubernetes.io/zone"),
        ("lint", SHOP_CLUSTER_PATH),
    ],
    ids=lambda arguments: arguments[0],
)
def test_markdown_has_same_words_and_exit_code_as_text(arguments):
    text, markdown = (
        run_cli(*arguments, "--from", SHOP_CLUSTER_PATH, "-o", output)
        for output in ("text", "markdown")
    )

    assert markdown.exit_code == text.exit_code
    assert extract_words(markdown.stdout) - {"text", "diff"} == extract_words(text.stdout) - {
        "text",
        "diff",
    }
    assert "**" in markdown.stdout


@pytest.mark.parametrize("text", MARKUP_SAMPLES)
def test_user_text_is_escaped(text, tmp_path):
    cluster = write_objects(tmp_path / "cluster.json", make_node(text, taints=["a=b:NoSchedule"]))
    pod_path = write_objects(tmp_path / "pod.json", make_pod())

    markdown = run_cli(
        "explain", "-f", pod_path, "--from", cluster, "--complete", "-o", "markdown"
    ).stdout

    unescaped = re.sub(r"(?m)^#### |\*\*", "", strip_code(markdown))
    assert text.split()[0].strip(":") in markdown
    assert not re.search(r"[<>\[\]@#&*_~|$`]|www\.\w|://|GH-|:\w+:", unescaped)


def test_long_report_is_truncated_to_comment_limit_and_keeps_summary(tmp_path):
    workloads = (
        make_workload(name=f"web-{i}", template=make_pod(memory="512m")) for i in range(500)
    )

    markdown = run_cli(
        "lint", write_objects(tmp_path / "many.json", *workloads), "-o", "markdown"
    ).stdout

    assert 50_000 < len(markdown.encode()) < 65_536
    assert "The middle of this report is left out" in markdown
    assert "500 warnings in 500 workloads" in markdown
    assert "`" not in strip_code(markdown)
