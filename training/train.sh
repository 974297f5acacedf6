#!/usr/bin/env bash
# Trains both models and fits the plans' promises. It takes about 15 minutes on two cores, and 7 GB of temporary space.
set -euo pipefail
: "${TABIYA_CORPUS:?set it to a folder with games/lichess.pgn.zst and puzzles/lichess.csv.zst}"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
# The models are built into the command, and the second is trained on what the first says.
tabiya() { cargo run --quiet --release --locked --package tabiya -- "$@"; }

tabiya train moves "$TABIYA_CORPUS/games/lichess.pgn.zst" "$work"
python3 training/human.py "$work" www/models/human.bin
tabiya train puzzles "$TABIYA_CORPUS/puzzles/lichess.csv.zst" "$work/puzzles"
python3 training/difficulty.py "$work/puzzles" www/models/difficulty.bin
tabiya train plans "$TABIYA_CORPUS/puzzles/lichess.csv.zst"
