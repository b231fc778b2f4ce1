"""Asks the judge, and compares its replies."""

KINGS_UP = "Kc Kd 9h 9s 4c 3d Jh"
SIX_LOW = "Ac 2d 3h 4s 6c Qd Qh"
TWO = [KINGS_UP, SIX_LOW]


def matches(actual, expected):
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(
            key in actual and matches(actual[key], part) for key, part in expected.items()
        )
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(matches, actual, expected))
    return actual == expected


def judged(client, **ask):
    return client.get("/judge.json", ask).json()


def said(client, **ask):
    return " ".join(judged(client, **ask)["reasons"])


def refusal(client, **ask):
    response = client.get("/judge.json", ask)
    assert response.status_code == 400, response.json()
    return response.json()["error"]
