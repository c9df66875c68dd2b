#!/usr/bin/env bash
# Every file that levelscope saves stays as its team shares it: owner, group, mode, access list and
# links.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

ANA=4242 BO=4243 TEAM=4300
FILES=(plan.yaml game.lvs report.html)

# save_all LIMIT [RUNNER...]: changes each of the files.
save_all() {
    local limit=$1
    shift
    printf 'level,label\n1,at %s\n' "$limit" >label.csv
    run 0 "$@" ./program plan --plan plan.yaml --level 1 --limit "$limit" --save game.csv
    run 0 "$@" ./program import --into game.lvs game.csv --levels label.csv
    run 0 "$@" ./program report --out report.html game.csv
    contains plan.yaml "new_limit: $limit"
}

set_up() {
    umask 022
    piled_game >game.csv
    cp "$(command -v levelscope)" program
}

need_users() {
    ((EUID == 0)) || skip "only root can play several users"
    need setpriv
    chmod 755 "$SCRATCH"
    chmod 777 .
    setpriv --reuid $BO --regid $BO --clear-groups true || skip "cannot become another user"
}

need_lists() {
    need setfacl getfacl
    setfacl -m u:$BO:r game.csv || skip "this file system has no access lists"
}

rights() { stat -c '%u %g %a' "$@"; }
save_as() { save_all "$1" setpriv --reuid "$2" --regid "$2" "${3:---clear-groups}"; }

test_a_save_keeps_the_owner_the_group_and_the_mode() {
    set_up
    need_users
    save_all 18
    chown $ANA:$TEAM "${FILES[@]}"
    chmod 660 "${FILES[@]}"
    save_all 17
    equal "$(rights "${FILES[@]}" | uniq)" "$ANA $TEAM 660"
    save_as 16 $BO --groups=$TEAM
    equal "$(rights plan.yaml report.html | uniq)" "$ANA $TEAM 660"
    equal "$(rights game.lvs)" "$BO $TEAM 660"
    save_as 15 $ANA --groups=$TEAM
}

test_a_save_keeps_the_access_list_and_adds_none() {
    set_up
    need_lists
    save_all 18
    setfacl -m u:$BO:rw,g:$TEAM:r "${FILES[@]}"
    getfacl -n "${FILES[@]}" >before
    save_all 17
    same before <(getfacl -n "${FILES[@]}")
    setfacl -b "${FILES[@]}"
    setfacl -d -m u:$BO:rw .
    getfacl -n "${FILES[@]}" >before
    save_all 16
    same before <(getfacl -n "${FILES[@]}")
}

test_a_colleague_on_the_access_list_does_not_lock_the_owner_out() {
    set_up
    need_users
    need_lists
    save_all 18
    chown $ANA:$TEAM "${FILES[@]}"
    chmod 640 "${FILES[@]}"
    setfacl -m u:$BO:rw "${FILES[@]}"
    save_as 17 $BO
    run 0 setpriv --reuid 4244 --regid $TEAM --clear-groups ./program levels game.lvs
    run 1 setpriv --reuid 4244 --regid $BO --clear-groups ./program levels game.lvs
    save_as 16 $ANA
    save_as 15 $BO
}

test_links_stay_even_to_files_that_are_yet_to_be_made() {
    local file
    set_up
    mkdir team
    for file in "${FILES[@]}"; do ln -s "team/$file" "$file"; done
    save_all 18
    ln team/plan.yaml hard.yaml
    save_all 17
    equal "$(stat -c %F "${FILES[@]}" | uniq)" "symbolic link"
    equal "$(find team -mindepth 1 -printf '%f\n' | sort | paste -sd' ')" "game.lvs plan.yaml report.html"
    cmp hard.yaml plan.yaml
}

run_tests
