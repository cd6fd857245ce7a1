# Calls the checker or the interactor in its own convention, and answers in that of Kattis.
#
# Arguments: INPUT ANSWER FEEDBACK_FOLDER, and then any of these.
#   full N      the checker gives N points for a full score
#   score N     write the share that it gives, times N, to score.txt
#   pass N      write N to score.txt for a full score, and reject anything less
#   multiplier  write the share to score_multiplier.txt
input=$1 answer=$2 feedback=${3%/} how='' worth=1
shift 3
while [ $# -gt 0 ]; do
    case $1 in
        full) full=$2 && shift ;;
        score | pass) how=$1 worth=$2 && shift ;;
        multiplier) how=$1 ;;
    esac
    shift
done

work=$(mktemp -d) || exit 1
trap 'rm -rf "$work"' EXIT
said=$feedback/judgemessage.txt

calculate() { LC_ALL=C awk -v x="$1" -v y="$2" "BEGIN { printf \"%.15g\n\", ($3) }"; }

# Each of these sets `share` from an exit code, or ends the script where the jury's program has failed.
by_testlib() {
    points=$(sed -n 's/^points \([-0-9.eE]*\).*/\1/p' "$said")
    percent=$(sed -n 's/^partially correct (\([0-9]*\)).*/\1/p' "$said")
    if [ -n "$percent" ]; then
        share=$(calculate "$percent" "$full" 'y == "" ? 0 : x / 100')
    elif [ "$1" = 7 ] && [ -n "$points" ]; then
        share=$(calculate "$points" "$full" 'y == "" ? 0 : x / y')
    else
        case $1 in
            0) share=1 ;;
            1 | 2 | 4 | 7 | 8) share=0 ;;
            *) exit 1 ;;
        esac
        if [ "$share" = 0 ] && grep -qE '^(Traceback \(most|Exception in thread|Node\.js v)' "$said"; then exit 1; fi
    fi
}

by_kattis() {
    cat "$work/judgemessage.txt" "$work/teammessage.txt" >>"$said" 2>/dev/null
    case $1 in
        42) share=$(cat "$work/score_multiplier.txt" 2>/dev/null) || share=1 ;;
        43) share=0 ;;
        *) exit 1 ;;
    esac
    if [ "$1" = 42 ] && [ -n "$full" ] && [ -f "$work/score.txt" ]; then
        share=$(calculate "$(cat "$work/score.txt")" "$full" 'x / y')
    fi
}

by_cms() {
    [ "$1" = 0 ] && read -r share _ <"$work/score" || [ -n "${share:-}" ] || exit 1
}

if $has_interactor; then
    : >"$work/output"
    # The submission has to see the end of its input if the interactor closes its output and goes on. If the interactor
    # ends instead, this script has to end first, since a judge goes by which of the two does. So it passes the words on.
    mkfifo "$work/words" || exit 1
    exec 3<&0
    (
        exec <&3 3<&- >/dev/null 2>"$said"
        case $protocol in
            testlib) (interactor "$input" "$work/output" "$answer" >"$work/words") ;;
            kattis) (interactor "$input" "$answer" "$work/" >"$work/words") ;;
            cms) (interactor /dev/fd/3 "$work/words" 3<&0 <"$input" >"$work/score") ;;
        esac
        echo $? >"$work/code"
        : >"$work/words"
    ) &
    talk=$!
    cat "$work/words"
    [ -f "$work/code" ] || sleep 0.05
    [ -f "$work/code" ] || exec >/dev/null
    # Whatever is left to pass on is dropped, so that nothing waits for a reader.
    exec 4<>"$work/words"
    exec 5<"$work/words"
    (exec cat <&5 >/dev/null 2>&1 3<&- 4>&-) &
    wait "$talk"
    exec 4>&-
    wait
    "by_$protocol" "$(cat "$work/code")"
else
    cat >"$work/output"
    share=1
fi

if $has_checker && [ "$share" = 1 ]; then
    exec </dev/null >/dev/null
    share=''
    case $protocol in
        testlib) (checker "$input" "$work/output" "$answer") 2>"$said" ;;
        kattis) (checker "$input" "$answer" "$work/") <"$work/output" 2>"$said" ;;
        cms) (checker "$input" "$answer" "$work/output") >"$work/score" 2>"$said" ;;
    esac
    "by_$protocol" $?
fi

# 0 is nothing, 1 a part of the score, and 2 all of it.
case $(calculate "$share" "$full" '(x < 0 || y != "" && x > 1.000001) ? -1 : (x >= 0.999999) + (x > 0)'):$how in
    0:* | 1: | 1:pass) exit 43 ;;
    1:*) ;;
    2:*) share=1 ;;
    *) exit 1 ;;
esac
case $how in
    score | pass) calculate "$share" "$worth" 'x * y' >"$feedback/score.txt" ;;
    multiplier) echo "$share" >"$feedback/score_multiplier.txt" ;;
esac
exit 42
