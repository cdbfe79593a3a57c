#!/usr/bin/env bash
# DAMP on OVERNIGHT's few-shot domains through the command alone: PARSELOOM_DATA=... benchmarks/few_shot.sh [DOMAIN...]
# The target has its few-shot rows and nothing else: no facts, schema or dev rows. The other seven domains are sources.
set -euo pipefail
data=$PARSELOOM_DATA/overnight
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

for target in ${@:-recipes publications calendar housing}; do
  export PARSELOOM_DB=$folder/$target.db
  files=("$data/few-shot/${target}_train.tsv" "$data/${target}_test.tsv")
  for file in "$data"/*_train.tsv; do
    [ "$file" = "$data/${target}_train.tsv" ] || files+=("$file")
  done
  parseloom import "${files[@]}" --project p >&2
  parseloom train --project p --target "$target"
  parseloom evaluate --project p --split test --domain "$target"
done
