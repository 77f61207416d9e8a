"""Evaluation of a device selector by the CEL library, in Kubernetes' CEL environment."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import TypeVar

from cel_expr_python import cel
from cel_expr_python.ext import ext_bindings, ext_optional, ext_strings

from podfit.kube.cel import functions
from podfit.kube.cel.outcomes import EvaluationFailure, NotEvaluated, SelectorResult
from podfit.kube.model.devices import Device, DeviceAttribute

T = TypeVar("T")
_MAX_EXPRESSION_LENGTH = 10 * 1024  # The API server's limit.
_MAX_VALUE_LENGTH = 10**7
_COST_LIMIT_EXCEEDED = NotEvaluated("it is past podfit's bound on the cost of a selector")
_MISSING_KEY = re.compile(r'Key not found in map : "(.*)"\Z', re.DOTALL)
_UNKNOWN_OVERLOAD = re.compile(r"found : \((?P<of>\w+)\)\.(?P<name>\w+)\((?P<arguments>.*)\)")
# Maps the library's error text to the scheduler's.
_SCHEDULER_MESSAGES = {
    "No matching overloads": functions.NO_SUCH_OVERLOAD,
    functions.NO_SUCH_OVERLOAD: functions.NO_SUCH_OVERLOAD,
    "divide by zero": "division by zero",
    "modulus by zero": "modulus by zero",
}
_NON_BOOLEAN_MESSAGES = {
    str: "CEL result of type string could not be converted to bool: "
    "unsupported native conversion from string to 'bool'",
    int: "CEL result of type int could not be converted to bool: "
    "unsupported type conversion from 'int' to bool",
}


@cache
def _build_environment() -> cel.Env:
    def build_domain_map_type(value: cel.Type) -> cel.Type:
        return cel.Type.Map(cel.Type.STRING, cel.Type.Map(cel.Type.STRING, value))

    return cel.NewEnv(
        variables={
            "device.driver": cel.Type.STRING,
            "device.attributes": build_domain_map_type(cel.Type.DYN),
            "device.capacity": build_domain_map_type(functions.OPAQUE_TYPE),
            "device.allowMultipleAllocations": cel.Type.BOOL,
        },
        extensions=[
            ext_bindings.ExtBindings(),
            ext_optional.ExtOptional(),
            ext_strings.ExtStrings(),
            functions.build_extension(),
        ],
    )


def _may_exceed_value_length(expression: str) -> bool:
    """Estimate the size of built strings and lists: the library limits only loops and nesting."""
    binding_count = len(re.findall(r"\b(?:bind|map|optMap|optFlatMap)\b", expression))
    expansion_count = len(re.findall(r"\b(?:replace|join|format)\b", expression))
    length = max(len(expression), 64) * (expression.count("+") + 1) ** min(binding_count + 1, 32)
    power = 2 ** min(expansion_count, 5) if binding_count else min(expansion_count + 1, 32)
    return bool(length**power > _MAX_VALUE_LENGTH)


@lru_cache(maxsize=1024)
def _compile_expression(expression: str) -> cel.Expression | NotEvaluated:
    if len(expression) > _MAX_EXPRESSION_LENGTH or _may_exceed_value_length(expression):
        return _COST_LIMIT_EXCEEDED
    try:
        return _build_environment().compile(expression)
    except RuntimeError as error:
        cause = re.sub(r"^[A-Z_]+: (ERROR: <input>:[\d:-]+ )?| \(in container.*", "", str(error))
        return NotEvaluated(f"it does not compile: {cause.splitlines()[0]}", is_invalid=True)


def _convert_attribute(attribute: DeviceAttribute) -> object:
    if attribute.version is not None:
        return functions.parse_semver(attribute.version)
    values = (attribute.integer, attribute.boolean, attribute.string)
    return next((value for value in values if value is not None), None)


def _group_by_domain(
    values: Mapping[str, T], driver: str, convert: Callable[[T], object]
) -> dict[str, dict[str, object]]:
    """Group `values` by the domain of their names. The default domain is `driver`."""
    domains: dict[str, dict[str, object]] = {}
    for qualified_name, value in values.items():
        domain, _, name = qualified_name.rpartition("/")
        domains.setdefault(domain or driver, {})[name] = convert(value)
    return domains


def evaluate_selector(expression: str, driver: str, device: Device) -> SelectorResult:
    if isinstance(program := _compile_expression(expression), NotEvaluated):
        return program
    try:
        return _run_program(program, expression, driver, device)
    except RuntimeError:  # The library's limit of 10,000 iterations was exceeded.
        return _COST_LIMIT_EXCEEDED
    except ValueError as error:
        return NotEvaluated(str(error))


def _run_program(
    program: cel.Expression, expression: str, driver: str, device: Device
) -> SelectorResult:
    attributes = _group_by_domain(device.attributes, driver, _convert_attribute)
    capacity = _group_by_domain(
        device.capacity, driver, lambda amount: functions.parse_quantity(amount.value)
    )
    variables = {
        "device.driver": driver,
        "device.attributes": attributes,
        "device.capacity": capacity,
        "device.allowMultipleAllocations": device.allow_multiple_allocations,
    }
    while (result := program.eval(data=variables)).type() == cel.Type.ERROR:
        if not (missing := _MISSING_KEY.search(result.value())):
            return _convert_error(result.value(), expression)
        if (key := missing[1]) in attributes and key in capacity:
            return EvaluationFailure(f"no such key: {key}", key)
        # Kubernetes returns an empty map for a missing domain, which the library cannot do. Retry
        # with the key as an empty domain; if it is still missing, it is not a domain.
        attributes.setdefault(key, {})
        capacity.setdefault(key, {})
    if isinstance(value := result.value(), bool):
        return value
    message = _NON_BOOLEAN_MESSAGES.get(type(value))
    return (
        EvaluationFailure(message)
        if message
        else NotEvaluated("its result is neither true nor false")
    )


def _convert_error(error: str, expression: str) -> EvaluationFailure | NotEvaluated:
    if call := _UNKNOWN_OVERLOAD.search(error):
        opaque_type = "kubernetes.Semver" if "semver" in expression else "kubernetes.Quantity"
        types = [call["of"], *re.findall(r"\w+", call["arguments"])]
        signature = ", ".join(
            {"int64": "int", "map": opaque_type}.get(name, name) for name in types
        )
        return EvaluationFailure(f"{functions.NO_SUCH_OVERLOAD}: {call['name']}({signature})")
    message = next(
        (
            scheduler_message
            for library_message, scheduler_message in _SCHEDULER_MESSAGES.items()
            if library_message in error
        ),
        None,
    )
    return (
        EvaluationFailure(message)
        if message
        else NotEvaluated(f"it fails: {error.partition(': ')[2]}")
    )
