#!/usr/bin/env bash
# Prints the ticks that `explore` and the monkey take to find each thing, for docs/exploring.md.
# usage: compare.sh PROGRAM [MOST_TICKS [SEARCHES]], where PROGRAM was built with planted.patch applied.
set -euo pipefail
program=$1 most_ticks=${2:-1000000} searches=${3:-3}
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# row NAME ARGUMENT...
row() {
  local name=$1 who seed result
  shift
  printf '| %s |' "$name"
  for who in "" --monkey; do
    for seed in $(seq "$searches"); do
      result=$("$program" explore "$@" ${who:+"$who"} --search-seed "$seed" --max-ticks "$most_ticks" --max-tries 1 \
        --out "$scratch/find.stow" --force --json) || [ $? = 1 ]
      if [[ $result =~ \"found\":true.*\"searched_ticks\":([0-9]+) ]]; then printf ' %s' "${BASH_REMATCH[1]}"; else printf ' none'; fi
    done
    printf ' |'
  done
  echo
}

row maze --from "$here/maze.txt" --until 'events.took[item=cell] > 0'
row prize --from "$here/prize.txt" --until 'events.took[item=cell] > 0'
for steps in dropped,took,host_taken,dropped host_taken,host_left,host_reentered,action recruited,ordered,host_taken \
  unequipped,scrapped,welded card_used,duel_opened,host_taken,unequipped,equipped; do
  PLANTED=$steps row "$steps" --seed 1 --until crash
done
