"""The documented names that `podfit` exports, their arguments and their results."""

import pytest

import podfit
from tests.released import invocations
from tests.released.shapes import find_shape_violations
from tests.released.surface import describe_signature, get_export, load_pinned

SIGNATURES, RESULTS = load_pinned("signatures"), load_pinned("results")


def test_released_names_are_exported():
    functions = {name.removeprefix("podfit.") for name in SIGNATURES}

    assert functions | {"Cluster", "Explanation", "InputError"} <= set(podfit.__all__)


def _filter_positional(parameters):
    return [parameter for parameter in parameters if not parameter.startswith(("keyword ", "*"))]


def _is_compatible(released, current):
    """Return whether `current` equals `released`, except for an added default."""
    return current == released or ("=" not in released and current.startswith(f"{released}="))


@pytest.mark.parametrize("name", SIGNATURES)
def test_signature_is_backward_compatible(name):
    released, current = SIGNATURES[name], describe_signature(get_export(name))
    kept = [new for old in released for new in current if _is_compatible(old, new)]

    assert len(kept) == len(released), f"was {released}, and is {current}"
    assert (
        _filter_positional(kept) == _filter_positional(current)[: len(_filter_positional(released))]
    )
    assert [new for new in current if new not in kept and "=" not in new and new[0] != "*"] == []


@pytest.mark.parametrize("function", RESULTS)
def test_result_keeps_attributes_and_types(function):
    results = invocations.CALLS[function]()

    assert find_shape_violations(results, RESULTS[function]) == {}
    assert results == invocations.CALLS[function]()


def test_results_are_instances_of_exported_classes():
    assert isinstance(invocations.CALLS["explain"]()[0], podfit.Explanation)
    assert isinstance(podfit.load(invocations.CLUSTER), podfit.Cluster)


def test_input_error_is_value_error_with_location():
    error = podfit.InputError("is empty", line=3).with_default_file("pod.yaml")

    assert isinstance(error, ValueError)
    assert (error.cause, error.file, error.line) == ("is empty", "pod.yaml", 3)
