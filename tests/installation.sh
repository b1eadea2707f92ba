#!/usr/bin/env bash
# Installs the command outside the checkout, from `cargo package` and from a git URL, and uses it there.
# Both are debug builds that share one folder, so the libraries are compiled once.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
export CARGO_TARGET_DIR=$checkout/target/installation CARGO_INCREMENTAL=0
outside=$(mktemp -d)
# Cargo keeps a copy of each repository that it installs from, under that repository's name.
repository=dynamodb-capacity-$$
trap 'rm -rf "$outside" "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"$repository"-*' EXIT

# expect TEXT COMMAND...
expect() {
  local printed
  printed=$("${@:2}")
  [[ $printed == *"$1"* ]] && return
  printf '%s\n\nThat lacks "%s". It is the output of: %s\n' "$printed" "$1" "${*:2}" >&2
  exit 1
}

# install_and_use FOLDER SOURCE...
install_and_use() {
  cargo install --locked --debug --root "$1" "${@:2}"
  [[ $(ls "$1/bin") == dynamodb-capacity ]] || { echo "$1/bin should hold only dynamodb-capacity." >&2 && exit 1; }
  # 200 writes a second cost $328.50 on-demand, and $113.97 on 240 WCU and 1 RCU.
  expect provisioned,113.9749 "$1/bin/dynamodb-capacity" plan '#writes=200' --csv
  expect busy,us-east-1,read,On-demand,328.5,113.9749 "$1/bin/dynamodb-capacity" account account.jsonl.gz --csv
}

node --input-type=module >"$outside/account.jsonl.gz" <<'JS'
import { DAYS, accountFile, tableLine } from "./scripts/bench/account.js";
process.stdout.write(accountFile([tableLine({ name: "busy", writes: Array(DAYS * 1440).fill(60 * 200) })]));
JS

# Each run builds from new folders, so the earlier builds of this package would only pile up.
cargo clean --quiet --package dynamodb-capacity
rm -rf "$CARGO_TARGET_DIR/package"
cargo package --locked --allow-dirty --no-verify
tar -xzf "$CARGO_TARGET_DIR"/package/*.crate -C "$outside"
cd "$outside"
mv dynamodb-capacity-* package
install_and_use from-package --path package

# A repository of the files as they are now, so that work which is not yet committed is tested too.
git init --quiet "$repository"
git -C "$repository" --work-tree="$checkout" add --all
git -C "$repository" -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false commit --quiet --message Test
install_and_use from-git --git "file://$outside/$repository"
echo "The command works when it is installed from a package, and from git."
