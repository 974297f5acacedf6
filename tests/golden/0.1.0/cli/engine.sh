#!/bin/sh
# A UCI engine that plays its side of 1. f3 e6 2. g4 Qh4#. The saved match holds this file's checksum: do not edit it.
while read -r line; do
  case "$line" in
    uci) printf 'id name Scripted\noption name Hash type spin default 1 min 1 max 64\nuciok\n' ;;
    isready) echo readyok ;;
    position*g2g4) move=d8h4 ;;
    position*e7e[56]) move=g2g4 ;;
    position*f2f[34]) move=e7e6 ;;
    position*) move=f2f3 ;;
    go*) printf 'info depth 1 score cp 0 pv %s\nbestmove %s\n' "$move" "$move" ;;
  esac
done
