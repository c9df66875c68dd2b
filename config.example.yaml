# A config for levelscope. Copy it to ./levelscope.yaml, and remove the "#" from the lines that you
# need. 'levelscope init DATA' writes one that fits your files; levelscope.yaml(5) is the reference.

## What the report calls the game.
#name: Berry Blast

## Where the data is. Paths are relative to this file.
#data: [exports/]
#levels: levels.csv
#limit_key: rules.moves
#level_key: level_number
#players: players.csv
#bots: playtests.csv
#simulated: false

## How to read it. Common column names and outcomes need no line here.
#columns:
#  level: stage_id
#  moves_used: event_params.move_count
#outcomes:
#  win: cleared
#  fail: [out_of_moves, bombed]
#where: [event_name=level_end]
#features: [rockets, combos]
#unit: auto
#strict: false

## Only for files that cannot be recognised.
#header: [player, level, outcome, moves_used]
#separator: ";"
#decimal: comma
#quotes: backslash
#converters:
#  parquet: /opt/duckdb/duckdb
#  xlsx: xlsx2csv --sheetname Levels {}
#encoding: WINDOWS-1252
#time_format: "%d/%m/%Y %H:%M"

## Which attempts count.
#since: 2026-01-01
#until: 2026-03-31
#attempt: 1..3
#aid: without
#count_quits: false
#count_replays: false
#count_cheats: false
#count_outdated: false
#in_house: [qa-1, qa-2]
#cohort: "country:DE"
#group: control
#churn_days: 7

## Targets: a completion rate such as 0.4 or 40%, or "2.5 attempts".
#target: 40%
#bands:
#  normal: 45%..65%
#  hard: 20%..30%
#patterns:
#  11..70: [70%, 60%, 50%, 50%, 40%, 25%]
#overrule: false
#max_change: 5
#plan: levelscope-plan.yaml

## What a purchase of moves and a booster earn, and what plan --keep-players may do.
#purchase_price: 0.99
#booster_price: 0.5
#changes: 10
#max_purchase_loss: 1%

## The models.
#fit: censored
#model: auto
#factors: 2
#sweeps: 200
#trees: 150
#spawn_weights: [red, green, blue, yellow]
#seed: 1
#threads: 0

## Output and the screen. levelscope-keys(7) lists the themes, roles and actions.
#format: table
#ascii: false
#blocks: false
#theme: default
#colours:
#  fit: magenta
#keys:
#  quit: [q, Q]
#level_columns: [level, move_limit, completion_rate]
#mouse: false
