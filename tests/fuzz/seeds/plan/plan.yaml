levelscope_plan: 1
changes:
  - level: "12"
    move_limit: 20
    new_limit: 23
    target: 0.4
    old_rate: 0.31
    completion_rate: 0.41
    low: 0.39
    high: 0.43
    date: 2026-01-10
    note: "too hard: \"crates\""
  - {level: boss 2, move_limit: 30, new_limit: 28, author: design}
