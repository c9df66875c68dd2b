# A config for levelscope. Copy it to ./levelscope.yaml, and remove the "#" from the lines that you
# need. 'levelscope init DATA' writes one that fits your files; levelscope.yaml(5) is the reference.

## What the report calls the game.
#name: Berry Blast

## Where the data is. Paths are relative to this file. "levels" is a table, or the game's own level
## files; the two keys say where those keep the limit and the level's id, if levelscope cannot tell.
#data: [exports/]
#levels: levels.csv
#limit_key: rules.moves
#level_key: level_number
#players: players.csv
#bots: playtests.csv
#simulated: false

## Which column holds what, what the outcomes mean, and which rows to read. Common names need no
## line here: 'levelscope check' shows what was understood.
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

## Which attempts count. "attempt: 1..3" is each player's first three tries at a level, and "aid" is
## boosters: without, with or any. A player has left after churn_days without playing.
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

## Targets: a completion rate such as 0.4 or 40%, or "2.5 attempts". Bands go by a level's label.
## A pattern repeats over its range. With overrule, both win over the levels table's targets.
#target: 40%
#bands:
#  normal: 45%..65%
#  hard: 20%..30%
#patterns:
#  11..70: [70%, 60%, 50%, 50%, 40%, 25%]
#overrule: false
#max_change: 5
#plan: levelscope-plan.yaml

## What a purchase of moves and a booster earn. Then how many changes plan --keep-players may
## propose, and how much of the purchases they may cost.
#purchase_price: 0.99
#booster_price: 0.5
#changes: 10
#max_purchase_loss: 1%

## The models, for analysts. The defaults suit most games.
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
