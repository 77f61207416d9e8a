"""Inputs are routed by content, and replaced text can be restored."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import DATA_DIRECTORY, make_node, make_pod

NODES = "a: disk=hdd\nb: disk=ssd\n"
FRAGMENT = "nodeSelector: {disk: ssd}\n"
DUMP = (DATA_DIRECTORY / "cluster.json").read_bytes()


def dump_list(*objects):
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})


def test_transposed_inputs_are_swapped_and_undo_shows_swap_button(tab):
    tab.submit_inputs(FRAGMENT, NODES)
    expect(tab.cluster).to_have_value(NODES)
    expect(tab.headline).to_contain_text("That is b")
    tab.click_button("Undo")
    expect(tab.cluster).to_have_value(FRAGMENT)
    tab.click_button("Swap Cluster and Pod")
    expect(tab.pod).to_have_value(FRAGMENT)


def test_moving_input_over_existing_text_requires_confirmation(tab):
    tab.submit_inputs("c: disk=nvme\n", NODES)
    expect(tab.cluster).to_have_value("c: disk=nvme\n")
    tab.click_button("Move it to Cluster")
    expect(tab.cluster).to_have_value(NODES)
    tab.click_button("Bring back")
    expect(tab.cluster).to_have_value("c: disk=nvme\n")


@pytest.mark.parametrize("method", ["dropped", "pasted"])
def test_new_dump_clears_example_pod(tab, method):
    tab.click_button("Stuck rollout")
    dump = dump_list(make_node("mine"), make_pod("my-own", cpu="9", uid="1"))
    if method == "dropped":
        tab.drop_files({"dump.json": dump.encode()})
    else:
        tab.paste_text(tab.cluster, dump)
    expect(tab.pod).to_have_value("")
    expect(tab.headline).to_contain_text("default/my-own is Pending")


def test_new_dump_preserves_user_pod(tab):
    tab.submit_inputs(NODES, FRAGMENT)
    tab.drop_files({"dump.json": DUMP})
    expect(tab.pod).to_have_value(FRAGMENT)


def test_file_dropped_on_wrong_input_is_rerouted(tab):
    tab.click_button("Hidden reasons")
    tab.drop_files({"nodes.txt": NODES.encode()}, onto=tab.pod)
    tab.drop_files({"pod.yaml": FRAGMENT.encode()}, onto=tab.cluster)
    expect(tab.cluster).to_have_value(NODES)
    expect(tab.pod).to_have_value(FRAGMENT)


def test_supplying_missing_input_removes_its_unchecked_entry(tab):
    tab.submit_inputs(dump_list(make_node("a", labels={"disk": "ssd"})), FRAGMENT)
    missing_pods_text, missing_fields_text = (
        "The running pods are not in the input",
        "The rest of the pod",
    )
    expect(tab.answer).to_contain_text(missing_pods_text)
    running = [make_pod("p", ns, uid=ns, nodeName="a") for ns in ("kube-system", "default")]
    tab.drop_files({"pods.json": dump_list(*running).encode()})
    expect(tab.answer).not_to_contain_text(missing_pods_text)
    expect(tab.answer).to_contain_text(missing_fields_text)
    with tab.page.expect_file_chooser() as chooser:
        tab.get_button("Open a manifest in Pod").click()
    manifest = json.dumps(make_pod("whole")).encode()
    chooser.value.set_files({"name": "pod.json", "mimeType": "", "buffer": manifest})
    expect(tab.headline).to_contain_text("default/whole fits 1 of 1 node")
    expect(tab.answer).not_to_contain_text(missing_fields_text)


def test_user_text_is_restorable_after_loading_and_editing_example(tab):
    tab.submit_inputs(NODES, FRAGMENT)
    tab.click_button("Hidden reasons")
    tab.pod.press("#")
    for label in ("Cluster: a: disk=hdd (2 lines)", "Pod: nodeSelector: {disk: ssd} (1 line)"):
        tab.select_option("Your earlier text", label)
        tab.click_button("Bring back")
    expect(tab.cluster).to_have_value(NODES)
    expect(tab.pod).to_have_value(FRAGMENT)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (" \r\n".encode("utf-16"), "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not text"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF" * 50_000, "is not text"),
    ],
    ids=["empty", "blank", "picture", "large picture"],
)
def test_binary_or_empty_file_does_not_replace_input(tab, data, cause):
    tab.submit_inputs(NODES, FRAGMENT)
    tab.drop_files({"stray": data}, onto=tab.cluster)
    expect(tab.answer).to_contain_text(f"stray: {cause}")
    expect(tab.cluster).to_have_value(NODES)


def test_pasted_event_is_shown_for_every_query_type(tab):
    event = "0/2 nodes are available: 2 Insufficient cpu."
    for cluster in ("", NODES):
        tab.submit_inputs(cluster, event)
        for radio in tab.page.get_by_role("radio").all():
            radio.check()
            tab.wait_until_idle()
            expect(tab.headline).to_contain_text("None of 2 nodes fits")
