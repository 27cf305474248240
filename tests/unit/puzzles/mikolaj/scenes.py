"""Small scenes for property tests, and the slow, plain answers that the engine is held to."""

from hypothesis import strategies as st

SIDES = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def framed(inner):
    edge = "." * (len(inner[0]) + 2)
    return "".join(f"{row}\n" for row in [edge, *(f".{row}." for row in inner), edge])


@st.composite
def scenes(draw, symbols="..bgw", most=5):
    width, height = draw(st.integers(1, most)), draw(st.integers(1, most))
    row = st.lists(st.sampled_from(symbols), min_size=width, max_size=width).map("".join)
    return framed(draw(st.lists(row, min_size=height, max_size=height)))


def fields(text):
    return {(x, y): s for y, row in enumerate(text.split(), 1) for x, s in enumerate(row, 1)}


def children(text):
    return [place for place, symbol in fields(text).items() if symbol in "bgw"]


def beside(place):
    return [(place[0] + dx, place[1] + dy) for dx, dy in SIDES.values()]


def left_out(text):
    """Who may end up with nothing when as many as possible are served, by trying every placement."""
    board, everyone = fields(text), children(text)
    # Neighbours of one colour of the chessboard are all of the other, so the two colours never compete.
    unlucky = set()
    for colour in (0, 1):
        rivals = [child for child in everyone if sum(child) % 2 == colour]
        placements = {(frozenset(), frozenset())}
        for index, child in enumerate(rivals):
            contested = {field for later in rivals[index + 1 :] for field in beside(later)}
            room = [field for field in beside(child) if board[field] == "."]
            placements = {(taken & contested, missed | {child}) for taken, missed in placements} | {
                ((taken | {field}) & contested, missed)
                for taken, missed in placements
                for field in room
                if field not in taken
            }
        fewest = min(len(missed) for _, missed in placements)
        unlucky.update(*(missed for _, missed in placements if len(missed) == fewest))
    return unlucky


def assert_everyone_has_a_present(text, events):
    board, gifts = fields(text), [event for event in events if event.action == "present"]
    assert sorted((event.x, event.y) for event in gifts) == sorted(children(text))
    assert len({event.ahead for event in gifts}) == len(gifts)
    assert all(board[event.ahead] == "." and event.ahead in beside((event.x, event.y)) for event in gifts)
