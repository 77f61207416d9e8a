#!/usr/bin/env bash
# The step of the GitHub Action that lints and plans. action.yml gives it its environment.
set -euo pipefail

if [[ $ALLOW_UNDECIDED != true && $ALLOW_UNDECIDED != false ]]; then
    echo "::error::allow-undecided must be true or false."
    exit 2
fi

case $ALLOW_DEGRADED in
true) degraded_flag=--allow-degraded ;;
false) degraded_flag= ;;
*)
    echo "::error::allow-degraded must be true or false."
    exit 2
    ;;
esac

paths=()
while read -r path; do
    [[ -z $path ]] || paths+=("$path")
done <<<"$MANIFESTS"
common=("--from=$SNAPSHOT" --output=markdown ${NAMESPACE:+"--namespace=$NAMESPACE"})
report=$(mktemp "$RUNNER_TEMP/podfit-report-XXXXXX")

plan=0 lint=0
{
    printf '### podfit plan\n\n'
    podfit plan --only-changed "${common[@]}" "${paths[@]/#/--filename=}" \
        ${SURVIVE:+"--survive=$SURVIVE"} ${degraded_flag:+"$degraded_flag"} || plan=$?
    printf '\n### podfit lint\n\n'
    podfit lint "${common[@]}" -- "${paths[@]}" || lint=$?
} >"$report"
cat "$report" >>"$GITHUB_STEP_SUMMARY"

case "$plan,$lint" in
0,0) verdict=holds ;;
3,0) verdict=undecided ;;
[013],[01]) verdict=falls-short ;;
*)
    echo "::error::podfit could not use its input. The cause is in the log."
    exit 2
    ;;
esac
printf 'verdict=%s\nreport=%s\n' "$verdict" "$report" >>"$GITHUB_OUTPUT"

if [[ $verdict == falls-short || ($verdict == undecided && $ALLOW_UNDECIDED == false) ]]; then
    echo "::error::podfit's verdict is $verdict. The job's summary has the report."
    exit 1
fi
echo "podfit's verdict is $verdict."
