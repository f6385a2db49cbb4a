import pandas as pd
import pytest

from analytics.core.links import canonical, post_links
from analytics.core.selection import Selection
from tests.builders import posted


def one(written):
    return canonical(pd.Series([written], dtype="str")).iloc[0]


@pytest.mark.parametrize(
    ("written", "link"),
    [
        ("HTTP://WWW.News.example:80/Story/", "news.example/Story"),
        (
            "https://m.news.example/a?utm_source=x&b=2&amp;a=1&fbclid=9#top",
            "news.example/a?a=1&b=2",
        ),
        ("www.news.example/a).", "news.example/a"),
        ("https://en.wikipedia.org/wiki/Ring_(group).", "en.wikipedia.org/wiki/Ring_(group)"),
        ("https://youtu.be/AbC?si=1&t=30", "youtube.com/watch?v=AbC"),
        ("https://x.com/ada/status/1?s=20", "twitter.com/ada/status/1"),
        ("https://search.example/?s=20", "search.example?s=20"),
        ("https://app.example/#/page/2", "app.example#/page/2"),
        ("https://a.example:8080/caf%c3%a9/%7Eada", "a.example:8080/caf%C3%A9/~ada"),
        ("https://a.example/café", "a.example/caf%C3%A9"),
        ("https://m.me/ada", "m.me/ada"),
    ],
)
def test_a_link_has_one_spelling_which_is_its_own(written, link):
    assert one(written)["link"] == f"https://{link}"
    assert one(f"https://{link}")["link"] == f"https://{link}"


@pytest.mark.parametrize(
    ("host", "domain"),
    [
        ("news.bbc.co.uk", "bbc.co.uk"),
        ("politica.elpais.com", "elpais.com"),
        ("abc.net.au", "abc.net.au"),
        ("ada.github.io", "ada.github.io"),
        ("www.gov.uk", "gov.uk"),
        ("лента.рф", "лента.рф"),
    ],
)
def test_a_domain_is_what_the_public_suffix_list_lets_one_register(host, domain):
    assert one(f"https://{host}/x")["domain"] == domain


@pytest.mark.parametrize("written", ["https://", "http://t.co", "https://localhost/a", "www."])
def test_a_stump_is_no_link(written):
    assert one(written).isna().all()


def test_a_repost_shares_its_originals_links_and_a_picture_is_none():
    posts = pd.DataFrame(
        {
            "id": ["1", "2", "3"],
            "text": ["see https://t.co/a", "RT @ada: see https://t.co/a", "me https://t.co/pic"],
            "links": ['["https://a.example/1","https://b.example/2"]', None, None],
            "repost_of": [None, "1", None],
        }
    )
    domains = post_links(posts)["domain"]
    assert list(domains.items()) == [
        (0, "a.example"),
        (0, "b.example"),
        (1, "a.example"),
        (1, "b.example"),
    ]


@pytest.mark.parametrize(
    ("selection", "kept"),
    [
        ({"within": "link:www.news.example/a/?utm_medium=x"}, "12"),
        ({"within": "domain:NEWS.example"}, "123"),
        ({"without": "domain:news.example"}, "4"),
        ({"without": "account:ada\nlink:sport.news.example/b"}, "24"),
    ],
)
def test_a_link_or_a_domain_is_a_selection(selection, kept):
    dataset = posted(
        ("1", "ada", 0, "http://news.example/a"),
        ("2", "ben", 1, "RT @ada: http://news.example/a"),
        ("3", "cy", 2, "https://sport.news.example/b"),
        ("4", "dee", 3, "https://notnews.example/a"),
    )
    scoped = Selection.parse(selection).scoped(dataset, None)
    assert "".join(scoped.posts["id"]) == kept
    assert set(scoped.ties["post"]) <= set(kept)
    assert set(scoped.accounts["id"]) == set(scoped.posts["author"])


def test_links_are_found_wherever_they_stand_in_a_text():
    texts = ["(see:https://a.example/1),\nwww.b.example", "none", "awww.so cute https://cut.exa…"]
    found = post_links(pd.DataFrame({"text": texts}, index=[7, 8, 9]))["link"]
    assert list(found.items()) == [(7, "https://a.example/1"), (7, "https://b.example")]
