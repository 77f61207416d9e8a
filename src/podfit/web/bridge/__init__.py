"""The Python that runs in the page's Worker. Requests and replies are JSON text."""

from podfit.web.bridge.dispatch import Bridge

__all__ = ["Bridge"]
