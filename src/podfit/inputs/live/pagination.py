"""Reads one list from the API server page by page, and decodes its objects."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import quote

import msgspec
from msgspec.structs import replace

from podfit.errors import InputError
from podfit.inputs.live.server import ApiServer, Response
from podfit.inputs.parsers import interning
from podfit.inputs.parsers.objects import resolve_model
from podfit.kube.model.meta import KubeObject
from podfit.manifest.document import UNKNOWN_LOCATION, Manifest

_PAGE_SIZE = 5000
_MAX_EXPIRIES = 5
_get_decoder = cache(msgspec.json.Decoder)


ProgressCallback = Callable[[str, int, int | None], None]
"""Receives the resource's name, the number of objects read, and the total if it is known."""


class ListUnavailableError(Exception):
    """RBAC forbids the list, or the server is too old to have the kind."""

    def __init__(self, status: int) -> None:
        self.is_forbidden = status == HTTPStatus.FORBIDDEN


class _ListMeta(msgspec.Struct):
    token: str = msgspec.field(default="", name="continue")
    remaining_count: int | None = msgspec.field(default=None, name="remainingItemCount")


class _Status(msgspec.Struct):
    metadata: _ListMeta = msgspec.field(default_factory=_ListMeta)


class _Page(_Status, kw_only=True):
    items: list[msgspec.Raw] | None


def get_resource_name(kind: type[KubeObject]) -> str:
    """Return the name of `kind` in a URL and in a role."""
    name = kind.__name__.lower()
    if name.endswith("y"):
        return f"{name[:-1]}ies"
    return f"{name}es" if name.endswith("s") else f"{name}s"


class ListRequest(NamedTuple):
    kind: type[KubeObject]
    api_version: str
    namespace: str | None
    field_selector: str = ""


def _build_path(request: ListRequest) -> str:
    kind, api_version, namespace, _ = request
    root = "/apis" if "/" in api_version else "/api"
    scope = f"/namespaces/{quote(namespace, '')}" if namespace else ""
    return f"{root}/{api_version}{scope}/{get_resource_name(kind)}"


def list_objects(
    server: ApiServer, request: ListRequest, on_progress: ProgressCallback
) -> list[KubeObject]:
    kind, path, query = request.kind, _build_path(request), {"limit": str(_PAGE_SIZE)}
    if request.field_selector:
        query["fieldSelector"] = request.field_selector
    objects: list[KubeObject] = []
    token, expiry_count = "", 0
    on_progress(get_resource_name(kind), 0, None)
    while True:
        response = server.get(path, {**query, "continue": token} if token else query)
        if response.status == HTTPStatus.GONE:
            if (expiry_count := expiry_count + 1) > _MAX_EXPIRIES:
                raise InputError(
                    f"the list of {get_resource_name(kind)} keeps expiring (410): try again"
                )
            if not (token := _parse_continue_token(response)):
                objects = []
            continue
        if response.status != HTTPStatus.OK:
            raise ListUnavailableError(response.status)
        page_objects, metadata = _decode_page(response.body, kind, path)
        objects += page_objects
        if not metadata.token:
            return objects
        if metadata.token == token:
            raise InputError(f"the server answers GET {path} with the same page again and again")
        token = metadata.token
        on_progress(
            get_resource_name(kind),
            len(objects),
            metadata.remaining_count and len(objects) + metadata.remaining_count,
        )


def _parse_continue_token(response: Response) -> str:
    """Return the token with which a 410 response offers to continue in newer data, if any."""
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        return msgspec.json.decode(response.body, type=_Status).metadata.token
    return ""


def _decode_page(
    body: bytes, kind: type[KubeObject], path: str
) -> tuple[list[KubeObject], _ListMeta]:
    try:
        page: _Page = _get_decoder(_Page).decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        cause = f"the answer to GET {path} is not a Kubernetes list: is this an API server?"
        raise InputError(cause) from error
    # The items of a list have no apiVersion.
    items = interning.intern_pod_fields(
        filter(None, (_decode_item(raw, kind) for raw in page.items or ()))
    )
    return [replace(obj, api_version=kind.group_version) for obj in items], page.metadata


def _decode_item(raw: msgspec.Raw, kind: type[KubeObject]) -> KubeObject | None:
    """Return None for an unrequested ConfigMap, in case a proxy dropped the field selector."""
    try:
        obj: KubeObject = _get_decoder(kind).decode(raw)
    except msgspec.ValidationError:  # Go writes some empty lists as null.
        entry = resolve_model(msgspec.json.decode(raw), kind.__name__, UNKNOWN_LOCATION)
        return Manifest.parse(*entry).get_valid_object() if entry else None
    return obj
