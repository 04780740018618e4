"""`uci:ID`, against a server on loopback that fails in each way that UCI can."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import ucimlrepo.fetch

from fuzzbench import InputError, load_dataset
from fuzzbench.data import uci

# urllib leaves the sockets of failed requests for the collector to close.
pytestmark = pytest.mark.filterwarnings("ignore::ResourceWarning")

CSV = (
    "id,a,b,colour,kind,site\n1,0.1,5,red,x,1\n2,0.2,6,red,x,2\n3,9.5,1,blue,y,1\n4,9.7,2,red,y,2\n"
)
ROLES = {"id": "ID", "a": "Feature", "b": "Feature", "colour": "Feature"}
ROLES |= {"kind": "Target", "site": "Other"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        answer = self.server.csv if self.path == "/data.csv" else self.server.api
        if answer == "hang":
            self.server.finished.wait(10)
        elif answer == "missing":
            self.send_error(404)
        elif answer != "close":
            body = (CSV if answer == "cut" else answer).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:-18] if answer == "cut" else body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.requests = f"http://127.0.0.1:{self.server_port}", 0
        self.finished = threading.Event()
        self.play()

    def play(self, api=None, csv=CSV, roles=ROLES, without=None, **changes):
        data = {
            "uci_id": 1,
            "name": "Toy",
            "data_url": f"{self.url}/data.csv",
            "additional_info": None,
            "intro_paper": None,
            "variables": [{"name": name, "role": role} for name, role in roles.items()],
        } | changes
        data.pop(without, None)
        self.api, self.csv = api or json.dumps({"status": 200, "data": data}), csv


@pytest.fixture
def server(monkeypatch, tmp_path):
    with Server() as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(ucimlrepo.fetch, "API_BASE_URL", f"{running.url}/api")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("FUZZBENCH_CACHE", str(tmp_path / "cache"))
        yield running
        running.finished.set()
        running.shutdown()


def test_only_numeric_features_are_clustered(server):
    data = load_dataset("uci:1")
    assert data.X.tolist() == [[0.1, 5], [0.2, 6], [9.5, 1], [9.7, 2]]
    assert (data.features, data.classes) == (("a", "b"), ("x", "y"))
    assert "colour" in " ".join(data.notes)


def test_a_download_is_kept_and_a_damaged_copy_is_replaced(server):
    first = load_dataset("uci:1").checksum
    assert (load_dataset("uci:1").checksum, server.requests) == (first, 2)
    whole = uci.cache_path(1).read_text()
    for count, damaged in enumerate([whole[:50], whole.replace("9.5", "9.6"), "[]"], 2):
        uci.cache_path(1).write_text(damaged)
        assert (load_dataset("uci:1").checksum, server.requests) == (first, 2 * count)
    assert [path.name for path in uci.cache_path(1).parent.iterdir()] == ["1.json"]


@pytest.mark.parametrize("roles", [{"site": "Target"}, {"kind": "Other"}], ids=["two", "none"])
def test_without_one_target_the_user_names_the_label(server, cli, roles):
    server.play(roles=ROLES | roles)
    refused = cli("compare", "--algos", "fcm", "uci:1", status=2)
    assert "uci:1 has no classes (UCI's targets are" in refused.stderr
    assert "100.0" in cli("compare", "--algos", "fcm", "uci:1", "--label", "Kind").stdout


def test_gaps_stop_the_load_unless_told_what_to_do(server):
    server.play(csv=CSV.replace("0.2,6", "0.2,"))
    with pytest.raises(InputError, match="1 missing value"):
        load_dataset("uci:1")
    assert len(load_dataset("uci:1", missing="drop").X) == 3
    assert load_dataset("uci:1", missing="median").X[1, 1] == 2


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        ({"api": json.dumps({"status": 404})}, "no such dataset"),
        ({"data_url": None}, "does not serve it as a table"),
        ({"csv": "missing"}, "does not serve it as a table"),
        ({"csv": CSV.split()[0]}, "does not serve it as a table"),
        ({"api": "<html>Log in</html>"}, "a page, not UCI's data"),
        ({"csv": ""}, "an empty file"),
        ({"without": "variables"}, "incomplete.*variables"),
        ({"roles": {"a": "Input"}}, "malformed"),
        ({"api": "hang"}, "did not answer within 0.3 seconds"),
        ({"csv": "hang"}, "did not answer within 0.3 seconds"),
        ({"api": "close"}, "closed the connection early"),
        ({"csv": "cut"}, "closed the connection early"),
    ],
)
def test_each_failure_is_named_and_not_cached(server, monkeypatch, behaviour, cause):
    if "hang" in behaviour.values():
        monkeypatch.setattr(uci, "TIMEOUT", 0.3)
    server.play(**behaviour)
    with pytest.raises(InputError, match=f"cannot fetch uci:236: .*{cause}.*as 'seeds'"):
        load_dataset("uci:236")
    assert not uci.cache_path(236).exists()
    assert socket.getdefaulttimeout() is None


def test_an_unreachable_server_is_named(server, cli):
    server.shutdown()
    server.server_close()
    assert "cannot be reached" in cli("data", "show", "uci:1", status=2).stderr
