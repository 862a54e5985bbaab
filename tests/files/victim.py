"""Edits and saves until it is killed. Prints each state that it reaches, and each that is safe."""

import os
import sys

import numpy as np

import gloaming
from editor.formats.session import Session
from tests.files.helpers import edit_at_random, fingerprint


def say(word):
    os.write(1, f"{word}\n".encode())


if __name__ == "__main__":
    path, random = sys.argv[1], np.random.default_rng(int(sys.argv[2]))
    world = gloaming.World(512, 512)
    world.history.moved.connect(lambda step: say(fingerprint(world)))
    session = Session(world)
    say(fingerprint(world))
    saving = random.choice([0, 0.1, 0.6])
    while True:
        edit_at_random(world, random)
        if random.random() < saving:
            session.save_as(path)
            say("saved")
        elif random.random() < 0.3 and session.journal.flush():
            say("journalled")
