data: [a.csv, ~/shards]
columns:
  level: stage
  time:
outcomes: {fail: [restarted, "gave up"]}
where: [event_name=level_end, "build!=debug,test"]
features: [a, b]
since: 2026-01-01
attempt: 2..5
cohort: country:DE
factors: 3
strict: true
patterns:
  1..60: [0.7, 0.6]
