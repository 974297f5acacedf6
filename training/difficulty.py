"""Trains the model of puzzle difficulty: difficulty.py FILE OUT, where `tabiya train puzzles` has written FILE.

The network's shape is also written in crates/puzzles/src/difficulty.rs.
"""

import sys
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
import weights

INPUTS, HIDDEN, TOP = 490, 128, 32
EPOCHS, BATCH, KEPT = 24, 256, 0.8
MIDDLE, SCALE = 1400, 500


class Network(NamedTuple):
    hidden: jax.Array
    top: jax.Array
    last: jax.Array


def loss(network: Network, rows: jax.Array, kept: jax.Array) -> jax.Array:
    hidden = jax.nn.relu(rows[:, 1:] @ network.hidden) * kept
    output = jax.nn.relu(hidden @ network.top + network.last[0]) @ network.last[1]
    return jnp.mean((output - (rows[:, 0] - MIDDLE) / SCALE) ** 2)


def main(file: Path, out: Path) -> None:
    random = np.random.default_rng(1)
    rows = random.permutation(np.fromfile(file, "<f4").reshape(-1, 1 + INPUTS))
    watched, rows = np.split(rows, [len(rows) // 30])
    steps = len(rows) // BATCH
    optimiser = optax.adamw(optax.cosine_decay_schedule(2e-3, EPOCHS * steps), weight_decay=0.2)

    @jax.jit
    def learn(network: Network, state: Any, batch: jax.Array, kept: jax.Array) -> tuple[Network, Any]:
        updates, state = optimiser.update(jax.grad(loss)(network, batch, kept / KEPT), state, network)
        return optax.apply_updates(network, updates), state

    shapes = [(INPUTS, HIDDEN, 0.03), (HIDDEN, TOP, 0.1), (2, TOP, 0.1)]
    network = Network(*(jnp.array(random.normal(0, spread, (high, wide))) for high, wide, spread in shapes))
    state = optimiser.init(network)
    for epoch in range(1, EPOCHS + 1):
        for batch in random.permutation(len(rows))[: steps * BATCH].reshape(steps, BATCH):
            network, state = learn(network, state, rows[batch], random.random((BATCH, HIDDEN), np.float32) < KEPT)
        error = SCALE * loss(network, jnp.array(watched), jnp.ones(HIDDEN)) ** 0.5
        print(f"epoch {epoch}: error {error:.0f}", file=sys.stderr)
    weights.write(out, network)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
