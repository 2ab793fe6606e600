from webapp.projects.drawings import Shelf


def test_the_shelf_drops_what_was_used_longest_ago_to_stay_within_its_bytes():
    shelf, made = Shelf(2500), []

    def ask(key, size=1000):
        assert shelf.get_or_make(key, lambda: made.append(key) or bytes(size)) == bytes(size)
        assert shelf.size <= 2500

    for key in "abacab":
        ask(key)
    assert made == list("abcb")
    ask("larger than the shelf", 3000)
