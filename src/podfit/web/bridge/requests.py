"""The web UI's request types. `static/js/types.ts` has their TypeScript counterparts."""

from typing import Literal

from msgspec import Struct

from podfit.service.editor.session import AttachedFile, EditorInputs


class Query(Struct, frozen=True):
    inputs: EditorInputs
    asks: Literal["explain", "plan", "maintenance", "capacity", "drift", "try"] = "explain"
    namespace: str = ""
    """The namespace filter for the cluster's pods."""
    subject: str = ""
    """For try: the pod that the options apply to."""
    by: str = ""
    install: bool = False
    """For maintenance: whether the Pod box is part of the plan."""
    add: int | None = None
    like: str = ""
    roll: str = ""
    surge: int | None = None
    as_type: str = ""
    shrink: str = ""
    drain: str = ""
    lose: str = ""
    survive: str = ""
    allow_degraded: bool = False


class Focus(Struct, frozen=True):
    """The part of a result that is displayed."""

    pod: int | None = None
    node: str = ""
    everything: bool = False
    stage: int | None = None


class ViewRequest(Struct, tag="test"):
    question: Query
    focus: Focus = Focus()


class JsonRequest(Struct, tag="json"):
    question: Query


class ApplyRequest(Struct, tag="apply"):
    question: Query
    pod: int
    fix: int


class ChoicesRequest(Struct, tag="choices"):
    question: Query


class OpenRequest(Struct, tag="open"):
    file: AttachedFile
