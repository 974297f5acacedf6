#!/usr/bin/env bash
# Mines hard puzzles from self-play for ROUND_COUNT rounds, and adds each round's puzzles to www/puzzles/.
# It may be stopped at any time. Commit www/puzzles/ together with training/next-mining-round.txt, which is the next seed.
# Usage: training/mine.sh [ROUND_COUNT]
set -euo pipefail
round_count=${1:-15}
if ! [[ $round_count =~ ^[1-9][0-9]*$ ]]; then
  echo "ROUND_COUNT must be a positive integer, and is \"$round_count\"" >&2
  exit 2
fi
tabiya=target/release/tabiya
round_file=training/next-mining-round.txt
work_directory=target/mining
puzzle_file=$work_directory/puzzles.csv
game_file=$work_directory/games.pgn

# Quotas and the near-duplicate check must see the shipped bank, and the rows of an interrupted round.
mkdir -p "$work_directory"
touch "$puzzle_file"
"$tabiya" puzzles export | awk -F, '!seen[$1]++' - "$puzzle_file" >"$puzzle_file.new"
mv "$puzzle_file.new" "$puzzle_file"

first_round=$(<"$round_file")
for ((round = first_round; round < first_round + round_count; round++)); do
  opponent=human-$((1200 + 200 * (round % 3)))
  excluded_themes=(--exclude-theme mateIn1)
  # Pawn endings would otherwise be a third of the new puzzles.
  if ((round % 2 == 0)); then excluded_themes+=(--exclude-theme pawnEndgame); fi
  echo "Round $round: human-1600 against $opponent" >&2
  "$tabiya" selfplay human-1600 "$opponent" --games 1024 --resign 4 --nodes 3000 --seed "$round" >"$game_file"
  "$tabiya" puzzles mine "$game_file" --out "$puzzle_file" --hard --branches 10 --nodes 200000 \
    --min-rating 1400 --per-band 1700 "${excluded_themes[@]}"
  "$tabiya" puzzles import "$puzzle_file" --own
  echo $((round + 1)) >"$round_file.new"
  mv "$round_file.new" "$round_file"
done
