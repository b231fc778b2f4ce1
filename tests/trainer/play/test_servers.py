"""Real servers, sharing a secret key and a database."""

from concurrent.futures import ThreadPoolExecutor

from tests.playing import action, net, staying_in
from tests.servers import Visitor, serving, until


def play_a_hand(servers):
    """Each page comes from one server, and its form goes to the other."""
    one, other = (Visitor(server) for server in servers)
    other.cookies = one.cookies
    url = other.get("/play/razz/?players=4").headers["Location"]
    while net(html := one.get(url).text) is None:
        assert other.post(action(html), staying_in(html)).status == 302
        assert one.post(action(html), staying_in(html)).status == 409
    until(lambda: one.get(f"{url}review/").status != 503)  # as the page does, it asks again if the gate is full
    return one.get(f"{url}review/").status


def test_several_people_play_at_once_and_any_server_can_take_any_tap(tmp_path):
    data = tmp_path / "data"
    with serving(data) as one, serving(data) as other, ThreadPoolExecutor(3) as people:
        assert list(people.map(play_a_hand, [(one, other)] * 3)) == [200] * 3
