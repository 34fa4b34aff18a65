import numpy as np


def reference(input):
    cycles, amplitudes = np.array([(wave.frequency, wave.amplitude) for wave in input.waves]).T
    signal = amplitudes @ np.exp(2j * np.pi * np.outer(cycles, np.arange(64)) / 64).real
    spectrum = np.fft.rfft(signal)
    return {
        "energy": signal @ signal,
        "signal": signal,
        "spectrum": spectrum,
        "bins": [{"k": k, "amplitude": size / 32} for k, size in enumerate(np.abs(spectrum))],
    }
