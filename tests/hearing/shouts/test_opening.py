from voicegame.hearing.shouts.opening import Opening, OpeningParams, by_seat, likeliest_opening

PARAMS = OpeningParams(sure=0.6, negligible=0.05)


def opening(*syllables):
    return likeliest_opening(iter(enumerate(syllables)), PARAMS)


def test_an_unlikely_syllable_is_passed_over():
    assert opening({"yellow": 0.1}, {"red": 0.9}) == Opening(1, "red", sure=True)


def test_a_likely_syllable_beats_a_certain_one_after_it():
    assert opening({"red": 0.7}, {"blue": 1.0}) == Opening(0, "red", sure=True)


def test_an_even_chance_of_an_earlier_shout_is_doubt():
    assert not opening({"red": 0.5}, {"blue": 1.0}).sure


def test_nothing_is_read_after_a_certain_opening():
    syllables = iter(enumerate([{"red": 0.99}, {"blue": 1.0}]))
    likeliest_opening(syllables, PARAMS)
    assert next(syllables, None)


def test_two_names_for_one_player_are_no_doubt():
    chances = by_seat({"mum": 0.45, "mummy": 0.45}, {"mum": "blue", "mummy": "blue"})
    assert opening(chances) == Opening(0, "blue", sure=True)
