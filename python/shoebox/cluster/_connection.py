"""Starts or joins a Ray, without telling anyone else of it."""

import importlib.util
import logging
import os
import secrets
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch
from urllib.parse import urlsplit

from shoebox.errors import BadInputError, NetworkError, UnsupportedError

_CONNECTING_SECONDS = 10


def require_ray() -> None:
    if not all(importlib.util.find_spec(name) for name in ("ray", "pyarrow", "pandas")):
        raise UnsupportedError('Ray Data is not installed. Run: pip install "ray[data]"')


def _require_answer(address: str) -> None:
    """Ray itself would try for many minutes."""
    try:
        parts = urlsplit(f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port or parts.path:
        raise BadInputError(f'"{address}" is no address of a Ray. Give HOST:PORT, or "auto".')
    try:
        socket.create_connection((host, port), _CONNECTING_SECONDS).close()
    except OSError as error:
        raise NetworkError(
            f"No Ray answers at {address}: {error.strerror or error}. "
            "Give the address that `ray start --head` printed."
        ) from None


def _join(address: str) -> None:
    if address != "auto":
        _require_answer(address)
    import ray

    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, RuntimeError) as error:
        raise NetworkError(
            f"Cannot join Ray at {address}: {error} Run this on one of its nodes."
        ) from error


def _start_alone() -> None:
    # Ray reads these when it is imported. The first keeps it on 127.0.0.1, on Linux too, and the
    # token keeps this computer's other users out.
    os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    os.environ.setdefault("RAY_AUTH_MODE", "token")
    os.environ.setdefault("RAY_AUTH_TOKEN", secrets.token_hex())
    import ray

    # Even without a dashboard, and with statistics off, this server would ask the metadata
    # addresses of three clouds where it is running. No setting prevents that.
    with (
        patch("ray._private.node.Node.start_api_server"),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
    ):
        ray.init("local", include_dashboard=False, logging_level=logging.ERROR, log_to_driver=False)


@contextmanager
def connected(address: str | None) -> Iterator[None]:
    """A connection that the caller made is used as it is, and left open."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    ray = sys.modules.get("ray")
    if ray is not None and ray.is_initialized():
        if address is not None:
            raise BadInputError("This process has joined a Ray already. Leave out the address.")
        yield
        return
    try:
        _start_alone() if address is None else _join(address)
        yield
    finally:
        if "ray" in sys.modules:
            sys.modules["ray"].shutdown()
