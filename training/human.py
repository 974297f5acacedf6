"""Trains the model of human play: human.py FOLDER OUT, where `tabiya train moves` has filled FOLDER.

The network's shape is also written in crates/search/src/human/.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
import weights

PLACES, POSTS, OF_POSITION, OF_MOVE = 1024, 384, 8, 78
VIEW, HIDDEN, TOP = 128, 64, 32
EPOCHS = 3
# A batch has room for this many positions and moves.
POSITIONS, MOVES = 320, 8192

POSITION = np.dtype([("moves", "<u2"), ("chosen", "<u2"), ("places", "<u2", 36), ("numbers", "i1", OF_POSITION)])
MOVE = np.dtype([("posts", "<u2", 2), ("numbers", "i1", OF_MOVE)])


class Network(NamedTuple):
    places: jax.Array
    context: jax.Array
    view: jax.Array
    likings: jax.Array
    posts: jax.Array
    numbers: jax.Array
    top: jax.Array
    last: jax.Array


class Batch(NamedTuple):
    places: np.ndarray
    context: np.ndarray
    chosen: np.ndarray  # The row of each position's played move, or -1 for padding.
    owner: np.ndarray  # The position of each row.
    posts: np.ndarray
    numbers: np.ndarray


def fresh(random: np.random.Generator) -> Network:
    shapes = [
        (PLACES, VIEW, 0.05),
        (OF_POSITION, VIEW, 0.1),
        (VIEW + OF_POSITION, HIDDEN, 0.05),
        (2 * POSTS, VIEW, 0.005),
        (2 * POSTS, HIDDEN, 0.05),
        (OF_MOVE, HIDDEN, 0.1),
        (HIDDEN, TOP, 0.15),
        (2, TOP, 0.15),
    ]
    return Network(*(jnp.array(random.normal(0, spread, (rows, columns))) for rows, columns, spread in shapes))


def loss(network: Network, batch: Batch) -> tuple[jax.Array, jax.Array]:
    context, posts = batch.context / 8, batch.posts.astype(jnp.int32) + jnp.array([0, POSTS])
    present = jnp.zeros((POSITIONS, PLACES)).at[jnp.arange(POSITIONS)[:, None], batch.places].set(1, mode="drop")
    view = jax.nn.relu(present @ network.places + context @ network.context)
    shared = jnp.concatenate([view, context], axis=1) @ network.view
    hidden = shared[batch.owner] + network.posts[posts[:, 0]] + network.posts[posts[:, 1]]
    hidden = jax.nn.relu(hidden + (batch.numbers / 8) @ network.numbers)
    scores = jax.nn.relu(hidden @ network.top + network.last[0]) @ network.last[1]
    scores += (view @ network.likings.T)[batch.owner[:, None], posts].sum(axis=1)
    best = jax.lax.stop_gradient(jax.ops.segment_max(scores, batch.owner, POSITIONS)).clip(-1e4)
    total = jax.ops.segment_sum(jnp.exp(scores - best[batch.owner]), batch.owner, POSITIONS)
    real, played = batch.chosen >= 0, scores[batch.chosen]
    surprise = jnp.where(real, jnp.log(total + 1e-9) + best - played, 0)
    return surprise.sum() / real.sum(), (real & (played >= best)).sum() / real.sum()


def batches(positions: np.ndarray, moves: np.ndarray, order: np.ndarray) -> Iterator[Batch]:
    counts = positions["moves"].astype(np.int64)
    starts, at = counts.cumsum() - counts, 0
    while at < len(order):
        # The last position of a batch owns its padding.
        picked = order[at : at + POSITIONS - 1]
        picked = picked[counts[picked].cumsum() <= MOVES]
        at += len(picked)
        firsts = counts[picked].cumsum() - counts[picked]
        owner = np.repeat(np.arange(len(picked)), counts[picked])
        rows = moves.take(np.resize(starts[picked][owner] + np.arange(len(owner)) - firsts[owner], MOVES), axis=0)
        rows, own = rows.view(MOVE)[:, 0], positions[np.resize(picked, POSITIONS)]
        chosen = np.pad(firsts + own["chosen"][: len(picked)], (0, POSITIONS - len(picked)), constant_values=-1)
        owner = np.pad(owner, (0, MOVES - len(owner)), constant_values=POSITIONS - 1)
        yield Batch(own["places"], own["numbers"], chosen, owner, rows["posts"], rows["numbers"])


def main(folder: Path, out: Path) -> None:
    positions = np.fromfile(folder / "positions", POSITION)
    moves = np.asarray(np.memmap(folder / "moves", np.uint8, "r")).reshape(-1, MOVE.itemsize)
    random = np.random.default_rng(1)
    steps = EPOCHS * len(moves) // MOVES
    optimiser = optax.adamw(optax.warmup_cosine_decay_schedule(0, 3e-3, min(300, steps // 2), steps), weight_decay=0.05)

    @jax.jit
    def learn(network: Network, state: Any, batch: Batch) -> tuple[Network, Any, jax.Array]:
        figures, slopes = jax.value_and_grad(loss, has_aux=True)(network, batch)
        updates, state = optimiser.update(slopes, state, network)
        return optax.apply_updates(network, updates), state, jnp.array(figures)

    network = fresh(random)
    state, recent = optimiser.init(network), []
    for epoch in range(1, EPOCHS + 1):
        for batch in batches(positions, moves, random.permutation(len(positions))):
            network, state, figures = learn(network, state, batch)
            recent.append(figures)
            if len(recent) == 1000:
                surprise, matched = np.mean(recent, axis=0)
                print(f"epoch {epoch}: cross-entropy {surprise:.3f}, {matched:.1%} matched", file=sys.stderr)
                recent = []
    weights.write(out, network)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
