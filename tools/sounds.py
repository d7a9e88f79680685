"""The sounds, as sums of simple waves."""

import wave

import numpy as np

RATE = 22_050


def _time(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def square(hertz, seconds):
    return np.where((_time(seconds) * hertz) % 1 < 0.5, 0.22, -0.22)


def chime(hertz, seconds, glide=1.0, bright=0.35):
    """A struck note that dies away, and may slide to `glide` times its pitch."""
    time = _time(seconds)
    phase = 2 * np.pi * np.cumsum(hertz * glide ** (time / seconds)) / RATE
    overtones = (np.sin(2 * phase) + 0.4 * np.sin(3 * phase)) * np.exp(-6 * time / seconds)
    return 0.45 * (np.sin(phase) + bright * overtones) * np.exp(-4.5 * time / seconds)


def rumble(seconds, smoothing):
    """Noise that dies away. More smoothing makes it deeper."""
    time = _time(seconds)
    noise = np.random.default_rng(1).uniform(-1, 1, len(time))
    noise = np.convolve(noise, np.hanning(smoothing + 2), "same")
    return 0.4 * noise / abs(noise).max() * np.exp(-5 * time / seconds)


def mix(*parts, step=0.0):
    """Each part starts `step` seconds after the one before."""
    starts = [round(index * step * RATE) for index in range(len(parts))]
    mixed = np.zeros(max(start + len(part) for start, part in zip(starts, parts, strict=True)))
    for start, part in zip(starts, parts, strict=True):
        mixed[start : start + len(part)] += part
    return mixed


def tune(voice, pitches, seconds, step):
    return mix(*(voice(hertz, seconds) for hertz in pitches), step=step)


def sounds():
    return {
        "neon/serve": chime(660, 0.16, glide=1.5, bright=0.1),
        "neon/paddle": mix(chime(392, 0.2), rumble(0.03, 4) * 0.6),
        "neon/smash": mix(chime(196, 0.35, glide=0.45, bright=0.9), rumble(0.2, 6)),
        "neon/whiff": chime(311, 0.22, glide=0.55, bright=0.0) * 0.6,
        "neon/dash": mix(rumble(0.16, 9)[::-1], chime(440, 0.14, glide=1.8, bright=0.0) * 0.3),
        "neon/wall": chime(233, 0.11, glide=0.9, bright=0.2),
        "neon/point": mix(chime(165, 0.65, glide=0.3, bright=0.7), rumble(0.6, 24)),
        "neon/damage": mix(chime(880, 0.07, bright=0.9), rumble(0.04, 2)),
        "neon/broken": mix(chime(587, 0.18, glide=1.12), rumble(0.12, 3) * 0.7),
        "neon/pickup": tune(chime, (659, 831, 1109), 0.18, 0.055) * 0.8,
        "neon/portal": chime(260, 0.3, glide=3.2, bright=0.1),
        "neon/level": tune(chime, (392, 523, 659, 784), 0.3, 0.09) * 0.8,
        "neon/end": tune(chime, (262, 392, 523, 659, 784, 1047), 0.8, 0.11) * 0.6,
        "retro/491": square(491, 0.04),
        "retro/246-short": square(246, 0.03),
        "retro/246-long": square(246, 0.26),
        "retro/smash": tune(square, (982, 491, 246), 0.04, 0.04),
        "retro/whiff": tune(square, (164, 123), 0.05, 0.05),
        "retro/dash": tune(square, (328, 655), 0.025, 0.025),
        "retro/serve": square(982, 0.05),
        "retro/broken": square(737, 0.04),
        "retro/pickup": tune(square, (491, 737, 982), 0.04, 0.04),
        "retro/end": tune(square, (246, 328, 491, 655, 982), 0.11, 0.13),
    }


def save(samples, path):
    ramp = np.minimum(np.arange(len(samples)) / 30, 1)  # A wave that starts abruptly clicks.
    samples = np.clip(samples * ramp * ramp[::-1], -1, 1)
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.round(samples * 32767).astype("<i2").tobytes())
