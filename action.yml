name: podfit
description: Lint rendered manifests, and plan them against a snapshot of the cluster.

inputs:
  manifests:
    description: Rendered manifests, one file or folder to a line.
    required: true
  snapshot:
    description: The file that podfit snapshot wrote.
    required: true
  namespace:
    description: The namespace of objects that name none.
    default: ""
  survive:
    description: A node label, such as topology.kubernetes.io/zone. Each value is lost in turn.
    default: ""
  allow-degraded:
    description: Whether to pass an outage that leaves what each budget requires (true or false).
    default: "false"
  allow-undecided:
    description: Whether to pass when the snapshot does not settle the answer (true or false).
    default: "false"

outputs:
  verdict:
    description: One of holds, falls-short and undecided.
    value: ${{ steps.gate.outputs.verdict }}
  report:
    description: The path of the Markdown report, which is also the job's summary.
    value: ${{ steps.gate.outputs.report }}

runs:
  using: composite
  steps:
    - name: Install podfit
      shell: bash
      env:
        HATCH_BUILD_NO_HOOKS: "true" # The hook fetches what only the page needs.
      run: |
        python3 -m venv "$RUNNER_TEMP/podfit"
        "$RUNNER_TEMP/podfit/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Lint and plan
      id: gate
      shell: bash
      env:
        MANIFESTS: ${{ inputs.manifests }}
        SNAPSHOT: ${{ inputs.snapshot }}
        NAMESPACE: ${{ inputs.namespace }}
        SURVIVE: ${{ inputs.survive }}
        ALLOW_DEGRADED: ${{ inputs.allow-degraded }}
        ALLOW_UNDECIDED: ${{ inputs.allow-undecided }}
      run: PATH="$RUNNER_TEMP/podfit/bin:$PATH" "$GITHUB_ACTION_PATH/deploy/gate.sh"
