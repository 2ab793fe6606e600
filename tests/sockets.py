"""Websockets, through the whole ASGI application."""

import json

from asgiref.testing import ApplicationCommunicator

from webapp.asgi import application


async def connect(client=None, origin="http://localhost:8000", path="/ws/projects/", **more):
    """Returns the socket if it is accepted."""
    headers = {"host": "localhost:8000", "origin": origin, **more}
    if client:
        headers["cookie"] = f"floorsmith_session={client.cookies['floorsmith_session'].value}"
    encoded = [(name.encode(), value.encode()) for name, value in headers.items() if value]
    socket = ApplicationCommunicator(application, {"type": "websocket", "path": path, "headers": encoded})
    await socket.send_input({"type": "websocket.connect"})
    return socket if (await socket.receive_output(5))["type"] == "websocket.accept" else None


async def next_project(socket):
    return json.loads((await socket.receive_output(5))["text"])["project"]


async def close(socket):
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(5)
