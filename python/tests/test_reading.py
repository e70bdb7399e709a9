import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta
from pathlib import Path

import numpy as np
import pytest

import shoebox
from shoebox import Hit, Library


def names(hits: shoebox.SearchResult | shoebox.Gallery[Hit]) -> list[str]:
    return [hit.photo.path.stem for hit in hits]


def test_a_photo_has_python_values(library: Library, photos: Path) -> None:
    photo = library.photo(photos / "green.png")
    assert photo.path == photos / "green.png"
    assert photo.taken == datetime(2023, 1, 14, 10, 20)
    assert photo.utc_offset == timedelta(0)
    assert photo.latitude == pytest.approx(38.7223)
    assert (photo.width, photo.height, photo.caption) == (320, 240, None)
    assert library.photo(photo.id) == photo
    assert photo in set(library.photos())
    assert (library.thumbnail(photo) or b"").startswith(b"\xff\xd8")


def test_searches_by_place_date_and_plan(library: Library) -> None:
    found = library.search("Porto last year", order="oldest")
    assert names(found) == ["orange", "brown", "grey"]
    assert names(library.search(plan=found.plan, order="newest", offset=1, limit=1)) == ["brown"]
    nothing = library.search("Porto in 2019")
    assert not nothing
    assert nothing.reason


def test_searches_by_sight_and_by_example(library: Library, photos: Path) -> None:
    assert names(library.search("a green circle", rank=1).ranked) == ["green"]
    assert names(library.search(like=library.photo(photos / "red.png")))[0] == "red"


def test_answers_with_evidence(library: Library) -> None:
    answer = library.ask("When was I in Porto?")
    assert (answer.answer, answer.is_known) == ("2023-01-15", True)
    assert set(names(answer.evidence)) == {"orange", "brown", "grey"}


def test_lists_events_and_trips(library: Library) -> None:
    [event] = library.events("Lisbon")
    assert (event.start, event.end) == (datetime(2023, 1, 14, 10), datetime(2023, 1, 14, 10, 40))
    assert [photo.path.stem for photo in library.photos(event.photo_ids)] == [
        "red",
        "green",
        "yellow",
    ]
    assert {hit.photo.id for hit in library.search(plan=event.plan)} == set(event.photo_ids)
    assert len(library.events()) == 2
    assert library.events("in 2019") == ()
    [trip] = library.trips()
    assert [(leg.place, leg.first_day) for leg in trip.legs] == [
        ("Lisbon, Portugal", date(2023, 1, 14)),
        ("Porto, Portugal", date(2023, 1, 15)),
    ]


def test_names_and_roles_reach_searches_and_the_graph(own_library: Library) -> None:
    first, second, _ = people = own_library.people()
    assert [(person.name, len(person.photo_ids)) for person in people] == [
        (None, 4),
        (None, 3),
        (None, 2),
    ]
    own_library.name_person(first, "玛雅")
    own_library.name_person(second.handle, "Tom")
    own_library.set_role("Tom", "me")
    own_library.set_role("玛雅", "sister")
    assert [(person.name, person.role) for person in own_library.people()[:2]] == [
        ("玛雅", "sister"),
        ("Tom", "me"),
    ]
    assert {hit.photo.id for hit in own_library.search("my sister")} == set(first.photo_ids)

    graph = own_library.graph()
    labels = {node.id: node.label for node in graph.nodes}
    [edge] = [edge for edge in graph.edges if edge.relation == "sister"]
    assert {labels[end.node] for end in edge.ends} == {"玛雅", "Tom"}
    assert edge.origin == "typed"


def test_gives_parts_of_the_graph(library: Library) -> None:
    whole = library.graph(whole=True)
    assert sum(node.kind == "photo" for node in whole.nodes) == 11
    assert {end.node for edge in whole.edges for end in edge.ends} <= {
        node.id for node in whole.nodes
    }
    event = f"event:{library.events('Porto')[0].id}"
    assert event in {node.id for node in library.graph("Porto").nodes}
    excerpt = library.graph(node=event, limit=1)
    assert [node.id for node in excerpt.nodes] == [event]
    assert excerpt.left_out > 0


def test_vectors_of_pictures_and_phrases_share_a_space(
    library: Library, photos: Path, tmp_path: Path, paint: Callable[..., None]
) -> None:
    vectors = library.vectors()
    assert (vectors.values.dtype, vectors.ids.dtype) == (np.float32, np.int64)
    assert vectors.ids.tolist() == sorted(photo.id for photo in library.photos())
    assert vectors.model == library.status().embedding_model
    np.testing.assert_allclose(np.linalg.norm(vectors.values, axis=1), 1, atol=0.01)

    paint(tmp_path / "new.png", (235, 215, 25))
    for query in (
        library.embed_phrase("a yellow circle"),
        library.embed_picture(tmp_path / "new.png"),
    ):
        best = vectors.ids[np.argmax(vectors.values @ query)]
        assert library.photo(best).path == photos / "yellow.png"

    np.testing.assert_array_equal(
        library.vectors(vectors.ids[[4, 1]]).values, vectors.values[[4, 1]]
    )
    assert library.vectors([]).values.shape == (0, vectors.values.shape[1])


def test_a_hidden_photo_stays_hidden(own_library: Library, photos: Path) -> None:
    hidden = own_library.photo(photos / "red.png").id
    command = ["--library", str(own_library.folder), "hidden", "add", str(hidden)]
    subprocess.run([sys.executable, "-m", "shoebox", *command], check=True)
    assert hidden not in own_library.vectors().ids
    assert all(hidden not in event.photo_ids for event in own_library.events())
    with pytest.raises(shoebox.NotFoundError):
        own_library.photo(hidden)
    with pytest.raises(shoebox.NotFoundError):
        own_library.vectors([hidden])


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda library: library.search(plan="all("), shoebox.BadInputError, "plan"),
        (lambda library: library.search("a", plan="b"), shoebox.BadInputError, "not both"),
        (lambda library: library.search("a", limit=-1), shoebox.BadInputError, "limit"),
        (lambda library: library.search("a", order="best"), shoebox.BadInputError, "order"),
        (lambda library: library.search(like="gone.jpg"), shoebox.NotFoundError, "gone.jpg"),
        (lambda library: library.graph("a", whole=True), shoebox.BadInputError, "one of"),
        (lambda library: library.graph(depth=9), shoebox.BadInputError, "depth"),
        (lambda library: library.photo(999), shoebox.NotFoundError, "999"),
        (lambda library: library.name_person("Nobody", "Al"), shoebox.NotFoundError, "Nobody"),
        (lambda library: library.index(""), shoebox.BadInputError, "empty"),
        (lambda library: Library(library.folder / "no").status(), shoebox.NotFoundError, "index"),
    ],
)
def test_failures_are_typed(
    library: Library, call: Callable[[Library], object], error: type[shoebox.Error], words: str
) -> None:
    with pytest.raises(error, match=words):
        call(library)


def test_threads_share_a_library_while_it_changes(own_library: Library) -> None:
    def work(turn: int) -> list[str]:
        if turn % 4 == 0:
            own_library.name_person(own_library.people()[0], f"Name {turn}")
        if turn % 7 == 0:
            own_library.close()
        assert len(own_library.vectors().ids) == 11
        return names(own_library.search("Lisbon", order="oldest"))

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(work, range(30))) == [["red", "green", "yellow"]] * 30


def test_other_threads_run_during_a_call(library: Library) -> None:
    library.embed_phrase("warm")
    go, has_run = threading.Event(), threading.Event()

    def answer() -> None:
        go.wait()
        has_run.set()

    interval = sys.getswitchinterval()
    # From here on, this thread keeps the GIL unless a call gives it up.
    sys.setswitchinterval(600)
    try:
        threading.Thread(target=answer).start()
        go.set()
        assert any(library.embed_phrase("a dog").any() and has_run.is_set() for _ in range(100))
    finally:
        sys.setswitchinterval(interval)


def test_libraries_and_results_can_be_pickled(library: Library) -> None:
    found = library.search("Lisbon last year")
    assert len(found) == 3
    assert pickle.loads(pickle.dumps(found)) == found
    assert pickle.loads(pickle.dumps(library)).search("Lisbon last year") == found
