"""Flags and signatures as plain data, and access to the pinned files."""

import inspect
from operator import attrgetter
from pathlib import Path

import click
import yaml

import podfit
from podfit import cli

PINNED_DIRECTORY = Path(__file__).parent / "pinned"


def load_pinned(name):
    return yaml.safe_load((PINNED_DIRECTORY / f"{name}.yaml").read_text())


def get_command(name):
    if name == "podfit":
        return cli.podfit
    return cli.podfit.get_command(click.Context(cli.podfit), name)


def describe_parameters(command):
    """Describe the options of `command` by flag, and its arguments by position."""
    context = click.Context(command, parent=cli.podfit.make_context("podfit", ["explain"]))
    arguments = [parameter for parameter in command.params if isinstance(parameter, click.Argument)]
    options = [
        parameter
        for parameter in command.get_params(context)
        if isinstance(parameter, click.Option)
    ]
    return {
        **{
            f"argument {position}": _describe_parameter(parameter)
            for position, parameter in enumerate(arguments, 1)
        },
        **{
            flag: _describe_parameter(parameter) for parameter in options for flag in parameter.opts
        },
    }


def _describe_parameter(parameter):
    info = parameter.to_info_dict()
    kind, default = info["type"], info["default"]
    attributes = {
        "takes": "nothing" if info.get("is_flag") else kind["name"].removesuffix(" range"),
        "short_for": info["opts"][-1] if len(info["opts"]) > 1 else None,
        "repeats": info["multiple"] or info["nargs"] == -1,
        "required": info["required"],
        "default": default if isinstance(default, str | int) and default != "" else None,
        "choices": " ".join(kind.get("choices", ())) or None,
        "any_case": kind.get("case_sensitive") is False,
        "min": kind.get("min"),
        "max": kind.get("max"),
        "env": info["envvar"],
    }
    return {
        key: value for key, value in attributes.items() if value is not None and value is not False
    }


def get_export(dotted_name):
    return attrgetter(dotted_name.removeprefix("podfit."))(podfit)


def describe_signature(function):
    """Return each parameter of `function` as `kind name` or `kind name=default`."""
    prefixes = {
        "POSITIONAL_OR_KEYWORD": "",
        "KEYWORD_ONLY": "keyword ",
        "POSITIONAL_ONLY": "place ",
    }
    prefixes |= {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
    return [
        prefixes[parameter.kind.name]
        + parameter.name
        + ("" if parameter.default is parameter.empty else f"={parameter.default!r}")
        for parameter in inspect.signature(function).parameters.values()
    ]
