"""The music: eight bars in A minor, as a title tune and as four layers for play.

A note that rings past the end of a loop is added to its start, so the loop has no seam.
"""

import numpy as np
import soundfile

RATE = 22_050
EIGHTHS = 64  # In a loop.
PLAY_EIGHTH = 5_400  # Samples, which makes 122 beats a minute,
TITLE_EIGHTH = 6_900  # and 96.

# One for each bar.
CHORDS = [
    *("A3 C4 E4", "A3 C4 F4", "G3 C4 E4", "G3 B3 D4"),
    *("A3 C4 E4", "A3 C4 F4", "A3 D4 F4", "G3 B3 E4"),
]
ROOTS = ["A2", "F2", "C3", "G2", "A2", "F2", "D3", "E2"]

# A word is an eighth note: a pitch, "-" to hold the last one, or "." for a rest.
TITLE_TUNE = """
    E5 -  -  A4 C5 -  E5 -     F5 -  -  E5 C5 -  A4 -
    G4 -  -  C5 E5 -  G5 -     D5 -  -  -  -  -  .  .
    E5 -  -  A4 C5 -  E5 -     A5 -  -  G5 F5 -  C5 -
    D5 -  -  F5 E5 -  D5 -     B4 -  -  -  -  -  .  .
"""
RALLY_TUNE = """
    A4 -  .  C5 E5 -  D5 C5    C5 -  .  A4 F5 -  E5 C5
    E5 -  .  G5 E5 -  D5 C5    D5 -  B4 -  G4 -  .  .
    A4 -  .  C5 E5 -  G5 A5    A5 -  .  F5 C5 -  D5 E5
    F5 -  .  D5 A4 -  D5 F5    E5 -  B4 -  G4 -  B4 -
"""

# The strength of each harmonic.
SMOOTH = {"pad": (1, 0.25, 0.1), "bass": (1, 0.5, 0.25, 0.1), "lead": (1, 0.3, 0.16, 0.06)}
SQUARE = dict.fromkeys(SMOOTH, (1, 0, 1 / 3, 0, 1 / 5, 0, 1 / 7, 0, 1 / 9))

_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def hertz(name):
    return 440 * 2 ** (_SEMITONES[name[0]] / 12 + int(name[1]) - 4)


class Loop:
    def __init__(self, eighth, harmonics):
        self.samples = np.zeros(EIGHTHS * eighth)
        self._eighth = eighth
        self._harmonics = harmonics

    def add(self, start, sound):
        places = round(start * self._eighth) + np.arange(len(sound))
        self.samples[places % len(self.samples)] += sound

    def note(self, voice, pitch, start, length, volume, attack=0.008, decay=3.0, release=0.08):
        """`start` and `length` are in eighths, `attack` and `release` in seconds."""
        seconds = length * self._eighth / RATE + release
        time = np.arange(round(seconds * RATE)) / RATE
        wave = sum(
            strength * np.sin(2 * np.pi * pitch * number * time)
            for number, strength in enumerate(self._harmonics[voice], 1)
        )
        edges = np.minimum(time / attack, 1) * np.minimum((seconds - time) / release, 1)
        self.add(start, volume * wave * edges * np.exp(-decay * time))

    def pad(self, volume):
        for bar, chord in enumerate(CHORDS):
            for name in chord.split():
                self.note("pad", hertz(name), bar * 8, 7.5, volume, 0.25, decay=0.4, release=0.4)
        return self

    def bass(self, pattern, volume):
        """The pattern has a bar's notes: the start, the length, and 2 for an octave up."""
        for bar, root in enumerate(ROOTS):
            for start, length, times in pattern:
                self.note("bass", hertz(root) * times, bar * 8 + start, length, volume, decay=2)
        return self

    def arpeggio(self, step, volume):
        for count, start in enumerate(np.arange(0, EIGHTHS, step)):
            name = CHORDS[int(start) // 8].split()[(0, 1, 2, 1)[count % 4]]
            accent = 1 if count % 4 == 0 else 0.7
            self.note("lead", 2 * hertz(name), start, step * 0.7, volume * accent, decay=9)
        return self

    def tune(self, text, volume):
        words = text.split()
        for start, word in enumerate(words):
            if word not in "-.":
                length = next(n for n, it in enumerate([*words[start + 1 :], "."], 1) if it != "-")
                self.note("lead", hertz(word), start, length * 0.9, volume, decay=2)
                self.note("lead", hertz(word), start + 3, length * 0.9, volume / 5, 0.03)  # An echo
        return self

    def drums(self, volume):
        time = np.arange(RATE // 5) / RATE
        edges = np.minimum(time / 0.002, 1) * (1 - time / time[-1])
        fall = 2 * np.pi * np.cumsum(hertz("A1") * (1 + 2 * np.exp(-60 * time))) / RATE
        hiss = np.diff(np.random.default_rng(1).uniform(-1, 1, len(time) + 1)) * edges
        for beat in range(0, EIGHTHS, 2):
            self.add(beat, volume * np.sin(fall) * np.exp(-14 * time) * edges)
            self.add(beat + 1, volume * 0.14 * hiss * np.exp(-70 * time))
            if beat % 4:
                self.add(
                    beat, volume * 0.4 * np.convolve(hiss, np.ones(4), "same") * 0.5 ** (40 * time)
                )
        return self


def loops(harmonics):
    def play():
        return Loop(PLAY_EIGHTH, harmonics)

    title = Loop(TITLE_EIGHTH, harmonics).pad(0.03).bass([(0, 5, 1), (6, 1.5, 1)], 0.07)
    driving = [(0, 1.6, 1), (3, 0.7, 1), (4, 1.6, 1), (6, 0.7, 2), (7, 0.7, 1)]
    return {
        "title": title.arpeggio(1, 0.022).tune(TITLE_TUNE, 0.085),
        "chords": play().pad(0.028).bass(driving, 0.055),
        "drums": play().drums(0.12),
        "arpeggio": play().arpeggio(0.5, 0.05),
        "tune": play().tune(RALLY_TUNE, 0.075),
    }


def save(folder):
    for theme, harmonics in {"neon": SMOOTH, "retro": SQUARE}.items():
        (folder / theme).mkdir(parents=True, exist_ok=True)
        for name, loop in loops(harmonics).items():
            if name != "drums" or harmonics is SMOOTH:  # They have no harmonics, and are shared.
                path = folder / theme / f"{name}.ogg"
                soundfile.write(path, loop.samples, RATE, compression_level=0.6)
