# A simulated table of attempts. The seed picks its columns, the ways in which its values are spelt,
# and whether it is CSV or nested JSON Lines. Some players replay levels, and one cheats.
function draw(n) { state = (state * 16807) % 2147483647; return state % n }
function pick(list, items) { return items[1 + draw(split(list, items, "~"))] }

function spell_time(s, day, hour, minute, second, form) {
    form = draw(3) ? time_form : draw(8)
    s += form == 2 ? 19800 : form == 3 ? -28800 : 0
    day = 1 + int(s / 86400)
    hour = int(s % 86400 / 3600)
    minute = int(s % 3600 / 60)
    second = s % 60
    if (form == 6) return sprintf("%.0f", 1709251200 + s) (draw(2) ? "000" : "")
    return sprintf(FORMS[form], day, hour, minute, second)
}

function spell_level(id) {
    if (draw(4)) return id
    return pick("level_" id "~Level " id "~" id ".0~" WIDE[id])
}

function spell_boosters(used) {
    if (used) return pick("1~2~true~rocket~锤子~Радуга~bomb:1|hand:0~[\"a\",\"b\"]~{bomb=0, hand=2}~{bomb -> 1}~[{\"name\":\"a\",\"count\":2}]")
    return pick("0~~NULL~false~None~no_booster~bomb:0;hand:0~[]~{bomb=0, hand=0}~{bomb -> 0}~0.0~—~[{\"id\":7,\"count\":0}]")
}

function put(name, value) {
    if (!(name in has)) return
    if (!rows) header = header (header == "" ? "" : ",") name
    if (json && value == "\\N") value = "\\\\N"
    gsub(/"/, json ? "\\\"" : "\"\"", value)
    value = "\"" value "\""
    if (json == 1) value = "\"" name "\":" value
    if (json == 2) value = "{\"key\":\"" name "\",\"value\":{\"set_at\":7,\"string_value\":" value "}}"
    line = line (line == "" ? "" : ",") value
}

function write_row() {
    if (!rows++ && !json) print header
    print json == 1 ? "{\"params\":{" line "}}" : json == 2 ? "{\"event_params\":[" line "]}" : line
    line = ""
}

function play(tries, limit, moves, extra, ending, aid) {
    limit = 20 + level + (level == 2 && now > 4 * 86400 ? 3 : 0)
    moves = player == 7 ? 1 + draw(2) : 11 + draw(8) + draw(8)
    extra = "extra_moves" in has && moves > limit && !draw(5) ? 5 : 0
    ending = moves <= limit + extra ? "win" : "fail"
    if (ending == "fail") moves = limit + extra
    if (!draw(20)) { ending = "quit"; moves = extra ? limit + 1 : 3 + draw(9) }
    aid = player != 7 && !draw(7) ? 1 + draw(2) : 0
    now += 30 + draw(7000)
    put("player", draw(150) ? "p" player : pick("~#REF!~None~-"))
    put("level", draw(300) ? spell_level(level) : pick("~#DIV/0!"))
    put("outcome", draw(300) ? pick(ENDINGS[ending]) : pick("draw~\\N"))
    put("moves_used", draw(300) ? (draw(9) ? moves : moves pick(".0~,0")) : pick("-3~many~2.5"))
    put("moves_left", limit + extra - moves)
    put("move_limit", limit)
    put("boosters", spell_boosters(aid))
    put("pre_boosters", spell_boosters(aid == 1))
    put("in_game_boosters", spell_boosters(aid == 2))
    put("extra_moves", extra ? pick("5~5.0") : pick("0~~No"))
    put("level_version", level == 3 && now > 5 * 86400 ? "b" : "a")
    put("group", player % 2 ? "A" : "B")
    put("attempt", tries)
    put("time", draw(200) ? spell_time(now) : pick("2023-02-29 10:00:00~2024-03-01T25:00~soon~2024-03-01 10:00 CST"))
    write_row()
    return ending == "win"
}

BEGIN {
    for (state = seed; warm++ < 5;) draw(2)
    split("１ ２ ٣ ４ ５", WIDE, " ")
    ENDINGS["win"] = "win~1~TRUE~Level Complete~1.0~(won)~ＷＩＮ"
    ENDINGS["fail"] = "fail~0~False~level_failed~OUT OF MOVES"
    ENDINGS["quit"] = "quit~Abandoned~EXIT"
    FORMS[0] = "2024-03-%02d %02d:%02d:%02d"
    FORMS[1] = "2024-03-%02dT%02d:%02d:%02d.000Z"
    FORMS[2] = "2024-03-%02dT%02d:%02d:%02d+05:30"
    FORMS[3] = "2024-03-%02d %02d:%02d:%02d PST"
    FORMS[4] = "202403%02dT%02d%02d%02dZ"
    FORMS[5] = "202403%02d%02d%02d%02d"
    FORMS[7] = "2024/03/%02d %02d:%02d:%02d"
    time_form = draw(8)
    json = seed % 3
    count = split("player level outcome " pick("time~time attempt~attempt~") " " \
        pick("moves_used move_limit~moves_left move_limit~moves_used moves_left") " " \
        pick("boosters~pre_boosters in_game_boosters~boosters pre_boosters~") " " \
        pick("extra_moves~") " " pick("level_version~group~"), names, " ")
    for (i = 1; i <= count; i++) has[names[i]]
    for (player = 1; player <= 90; player++) {
        now = 86400 + player * 5000
        for (level = won = 1; level <= 5 && won; level++) {
            for (won = tries = 0; !won && (player == 7 || draw(25));) won = play(tries += 1 + !draw(15))
            while (won && !draw(5)) play(++tries)
        }
    }
}
