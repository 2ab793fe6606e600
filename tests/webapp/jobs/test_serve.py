import socket
import stat

from tests.server import Server


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, Server(tmp_path, taken.getsockname()[1]) as server:
        assert server.process.wait(60) == 1
        assert f"Port {taken.getsockname()[1]} is in use" in server.output
        assert "Traceback" not in server.output


def test_serve_ends_when_its_worker_cannot_load_the_model(tmp_path):
    (tmp_path / "torch.py").write_text("raise ImportError('torch is broken')")
    with Server(tmp_path, PYTHONPATH=str(tmp_path)) as server:
        assert server.process.wait(60) == 1
        assert "torch is broken" in server.output
        assert "The worker could not start" in server.output
    assert stat.S_IMODE((server.data / "secret-key").stat().st_mode) == 0o600
