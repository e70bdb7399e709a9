"""Learns how Chinese spells foreign sounds, from the towns that have both names.

A syllable is two sounds, its initial and its final. Each stands for up to four Latin letters, or
for none. Expectation maximisation over all alignments gives the chance of each spelling.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from world.folding import is_chinese, name_key, pinyin_table
from world.places import Kind, Place

# Their Chinese names do not come from the Latin spelling.
USE_CHARACTERS = {"CN", "TW", "HK", "MO", "JP", "KR", "KP", "VN", "SG"}
# Every tenth place is left out, so that the tests can measure on names that were not learned.
HELD_OUT = 10
LONGEST_SPELLING = 4
MOST_CHARACTERS, MOST_LETTERS = 6, 14
ROUNDS = 12
RAREST_SPELLING = 0.0004
# A character seen in this many names costs nothing; one never seen costs the most.
COMMON_CHARACTER = 40
SYLLABLE = re.compile("(zh|ch|sh|[bpmfdtnlgkhjqxrzcsyw]?)(.*)")
NO_SOUND = ""

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]


@dataclass
class SoundModel:
    # For each sound, the logarithm of the chance of each spelling.
    spellings: dict[str, dict[str, float]]
    # In how many foreign names each character appears.
    character_counts: Counter[str]

    def oddness(self, character: str) -> float:
        """How much less likely a word is to be a foreign name for having this character."""
        return max(0.0, math.log(COMMON_CHARACTER / (self.character_counts[character] + 0.5)))


def sounds_of(character: str) -> tuple[str, str]:
    syllable = pinyin_table()[character]
    match = SYLLABLE.fullmatch(syllable)
    assert match is not None
    initial, final = match.groups()
    # These finals are often silent, as in "te" for a lone t, and that depends on the initial.
    return f"{initial}-", f"-{final}" if final not in ("e", "i", "u") else syllable


def examples(places: list[Place]) -> list[tuple[str, str]]:
    pairs = []
    for index, place in enumerate(places):
        if index % HELD_OUT == 0 or place.kind > Kind.TOWN or place.country in USE_CHARACTERS:
            continue
        chinese_names = [name_key(name) for name in place.other_names if is_chinese(name)]
        for chinese in dict.fromkeys(chinese_names):
            latin = name_key(place.name).replace(" ", "")
            is_short = len(chinese) <= MOST_CHARACTERS and len(latin) <= MOST_LETTERS
            if is_short and latin.isascii() and all(han in pinyin_table() for han in chinese):
                pairs.append((chinese, latin))
    return pairs


def first_guess(sounds: list[str], spellings: list[str]) -> Floats:
    """Initials are consonants, finals begin with a vowel, and short spellings are likelier."""
    brevity = np.array([0.3 ** max(1, len(spelling)) for spelling in spellings])
    has_vowel = np.array([re.search("[aeiou]", spelling) is not None for spelling in spellings])
    opens_hard = np.array([re.match("[^aeiouy]", spelling) is not None for spelling in spellings])
    unlikely = [has_vowel if sound.endswith("-") else opens_hard for sound in sounds]
    return np.asarray(np.where(unlikely, 0.01, 1.0) * brevity, np.float64)


def expected_counts(chances: Floats, sounds: Indices, pieces: Indices, ends: Indices) -> Floats:
    """The forward-backward algorithm, on all examples at once.

    `sounds` is by step and example; `pieces` is the spelling by length, start and example.
    """
    steps, count = sounds.shape
    width = pieces.shape[1]
    cells = sounds[:, None, None, :] * chances.shape[1] + pieces[None]
    emitted = chances.ravel()[cells]
    forward, backward = np.zeros((2, steps + 1, width + LONGEST_SPELLING, count))
    forward[0, 0] = 1
    backward[steps, ends, np.arange(count)] = 1
    for step in range(steps):
        for length in range(LONGEST_SPELLING + 1):
            forward[step + 1, length : length + width] += (
                forward[step, :width] * emitted[step, length]
            )
    for step in reversed(range(steps)):
        for length in range(LONGEST_SPELLING + 1):
            emitted[step, length] *= backward[step + 1, length : length + width]
            backward[step, :width] += emitted[step, length]
    # A pair that is likelier as two unrelated names, such as a translation, counts for little.
    unrelated = np.exp(-3.0 * ends) * 0.05
    emitted *= forward[:steps, None, :width] / (backward[0, 0] + unrelated)
    counts = np.bincount(cells.ravel(), emitted.ravel(), chances.size)
    return counts.astype(np.float64).reshape(chances.shape)


def learn_sounds(places: list[Place]) -> SoundModel:
    pairs = examples(places)
    sound_ids, spelling_ids = {NO_SOUND: 0}, {"": 0}
    sounds = np.zeros((2 * MOST_CHARACTERS, len(pairs)), np.int64)
    pieces = np.zeros((LONGEST_SPELLING + 1, MOST_LETTERS + 1, len(pairs)), np.int64)
    for example, (chinese, latin) in enumerate(pairs):
        for step, sound in enumerate(sound for han in chinese for sound in sounds_of(han)):
            sounds[step, example] = sound_ids.setdefault(sound, len(sound_ids))
        # An alignment that passes the name's end never comes back to it, so it has no weight.
        for start in range(len(latin)):
            for length in range(1, LONGEST_SPELLING + 1):
                spelling = latin[start : start + length]
                pieces[length, start, example] = spelling_ids.setdefault(
                    spelling, len(spelling_ids)
                )
    ends = np.array([len(latin) for _, latin in pairs])
    spellings = list(spelling_ids)
    chances = first_guess(list(sound_ids), spellings)
    for _ in range(ROUNDS):
        chances[0] = 0
        chances[0, 0] = 1
        counts = expected_counts(chances, sounds, pieces, ends)
        chances = counts / (counts.sum(axis=1, keepdims=True) + 1)
    learned = {
        sound: {
            spellings[column]: math.log(chances[row, column])
            for column in np.flatnonzero(chances[row] >= RAREST_SPELLING)
        }
        for sound, row in sound_ids.items()
    }
    return SoundModel(learned, Counter(han for chinese, _ in pairs for han in chinese))
